"""The one object behind the CLI, the agent tool and the benchmarks."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

from advisor import notices
from advisor.dsh_memory import DshMemory
from advisor.language import language_of
from advisor.live_index import LiveIndex
from advisor.paths import Paths
from advisor.results import Order, SearchResult
from advisor.searching import MAX_QUERY_LENGTH, Search, as_list, check_request, cleaned, in_the_feed_first
from advisor.settings import Settings, check_dsh_version
from advisor.watched import Watched
from indexer.cache.manifest import Manifest
from indexer.cache.source import locate
from indexer.cache.store import Store
from indexer.registry.identity import Identity
from indexer.registry.plugin import Plugin
from indexer.storage.index import Index
from lexicon.message import Language, Message, Progress
from lexicon.printable import one_line
from ranking.gate import Gate
from ranking.query.mentions import terms_in
lazy from advisor.background import start_refresh
lazy from advisor.upkeep.audit import Audit, audit
lazy from advisor.upkeep.inventory import Inventory, take_inventory
lazy from indexer.cache.updater import Update, Updater  # with the parsers and the builder


class Advisor:
    """Safe to share between threads. It opens the index at the first search, and follows later rebuilds."""

    def __init__(
        self, settings: Settings | Callable[[], Settings], paths: Paths, progress: Progress = lambda _: None
    ) -> None:
        self.paths = paths
        self.dsh_memory = DshMemory(paths.cache_folder)
        self._settings = settings if callable(settings) else lambda: settings
        self._learned = Watched(self.dsh_memory.file, self.dsh_memory.read)
        self._progress = progress
        self._live = LiveIndex(_store_for(paths, *self._sources()), self._provide)
        self._lock = threading.RLock()
        self._steady: tuple[Index, Manifest] | None = None

    @classmethod
    def open(cls, home: str | os.PathLike[str] | None = None, progress: Progress = lambda _: None) -> Self:
        """With the same settings and index as the CLI, or with those under `home`. It follows later edits of them."""
        paths = Paths.find(home)
        return cls(Watched(paths.config_file, partial(Settings.load, paths.config_file)), paths, progress)

    @property
    def settings(self) -> Settings:
        return self._settings()

    @property
    def store(self) -> Store:
        return _store_for(self.paths, *self._sources())

    @property
    def dsh_version(self) -> str:
        """The one in config, else the one last seen, else nothing."""
        return self.settings.dsh_version or self._learned().version

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._live.close()

    @contextmanager
    def steady(self) -> Iterator[None]:
        """For many look-ups: within it they use one index, whose files are checked once. Other threads wait."""
        with self._lock:
            outer, self._steady = self._steady, self._current()
            try:
                yield
            finally:
                self._steady = outer

    def search(
        self,
        query: str = "",
        limit: int | None = None,
        keywords: Iterable[str] | None = None,
        *,
        exclude: Iterable[str] | None = None,
        include_all: bool = False,
        explain: bool = False,
        language: Language | None = None,
        sort: Order | None = None,
        dsh_version: str | None = None,
    ) -> SearchResult:
        """The best matches, or the most starred plugins for an empty query.

        `exclude` names words or plugins to leave out. `include_all` lifts the gate.
        """
        settings, gate = self.settings, self.gate(dsh_version)
        limit = settings.max_results if limit is None else limit
        keywords, exclude = as_list(keywords), as_list(exclude)
        check_request(query, keywords + exclude, limit, sort)
        text = one_line(query, MAX_QUERY_LENGTH)
        search = Search(text, cleaned(keywords), cleaned(exclude), limit, sort, include_all, explain)
        language = language or language_of(text or " ".join(search.keywords), settings.language)
        with self._lock:
            index, manifest = self._current()
            result = search.run(index, manifest, settings.ranking, gate, language)
        return result._replace(notices=self._data_notices(manifest) + result.notices)

    def find(self, name: str) -> list[Plugin]:
        """Every plugin that an id, name, `owner/repo`, target, link or install command could mean, gated or not."""
        check_request(name, [], 1)
        with self._lock:
            index, manifest = self._current()
            return [index.plugin(document) for document in in_the_feed_first(index.named(name), manifest)]

    def listed(self, identity: Identity | None) -> list[Plugin]:
        """The entries for this code, under its present name or a former one. They all carry the same verdict."""
        with self._lock:
            index, _ = self._current()
            named = map(index.plugin, index.named(identity) if identity else ())
            return [plugin for plugin in named if identity in plugin.identities]

    def installed(self, profile: str | None = None) -> Inventory:
        """What a DSH profile has, with the registry's verdicts."""
        return take_inventory(self, profile, self.gate())

    def audit(self, profile: str | None = None, dsh_version: str | None = None) -> Audit:
        """What of that is in trouble, now or under another version of DSH."""
        return audit(self, profile, dsh_version)

    def terms_in(self, text: str) -> set[str]:
        """Its words and concepts, spelt as in a query's needs."""
        with self._lock:
            return terms_in(text, self._current()[0])

    def gate(self, dsh_version: str | None = None) -> Gate:
        """The gate in force, for the user's DSH or for another version of it."""
        settings, learned = self.settings, self._learned()
        if dsh_version:
            check_dsh_version(dsh_version := dsh_version.strip().removeprefix("v"))
        version = dsh_version or settings.dsh_version or learned.version
        return Gate(settings.min_verification_level, settings.require_low_risk, version, learned.misfits_with(version))

    def remember_dsh_version(self, version: str) -> None:
        self.dsh_memory.remember_version(version)

    def remember_misfit(self, identity: Identity, dsh_version: str, version: str = "") -> None:
        """Later searches hold back this `version` of it, or with none, all that have been released."""
        self.dsh_memory.remember_misfit(identity, dsh_version, version)

    def language(self, text: str = "") -> Language:
        """To answer this text in."""
        return language_of(text, self.settings.language)

    def manifest(self) -> Manifest:
        """Of the index in use, which is built first if there is none."""
        with self._lock:
            return self._current()[1]

    def notices(self) -> list[Message]:
        """What to tell the user about the data. Starts a refresh in the background if one is due."""
        return self._data_notices(self.manifest())

    def is_expired(self, manifest: Manifest) -> bool:
        return manifest.is_expired(self.settings.cache_ttl_ms)

    def rebuild(self, source: str | None = None, force: bool = False) -> Update:
        """Fetch and build now. Refreshes stay with `source` until the next rebuild."""
        store = self.store
        return self._updater(store).rebuild(locate(source, Path()) if source else store.index_url, force)

    def refresh(self) -> None:
        """Bring an expired index up to date, and wait for it."""
        self._updater(self.store).refresh(self.settings.cache_ttl_ms)

    def _sources(self) -> tuple[str, tuple[str, ...]]:
        settings = self.settings
        return settings.index_url, settings.catalogs_in_force

    def _current(self) -> tuple[Index, Manifest]:
        if self._steady:
            return self._steady
        if (store := self.store) != self._live.store:
            self._live.close()
            self._live = LiveIndex(store, self._provide)
        return self._live.get()

    def _provide(self, store: Store) -> Manifest:
        return self._updater(store).provide()

    def _updater(self, store: Store) -> Updater:
        return Updater(store, self.settings.timeout_ms, self._progress)

    def _data_notices(self, manifest: Manifest) -> list[Message]:
        return self._keep_fresh(manifest) + notices.catalogue_notices(manifest)

    def _keep_fresh(self, manifest: Manifest) -> list[Message]:
        settings = self.settings
        if not manifest.is_expired(settings.cache_ttl_ms):
            return []
        store = self.store
        failure = store.last_failure()
        try:
            if store.claim_refresh():
                start_refresh(store, settings.timeout_ms, settings.cache_ttl_ms)
        except OSError as error:  # a full or read-only disk must not cost the answer
            failure = store.unwritable(error).message
        return [notices.starter_notice(failure) if manifest.is_starter else notices.stale_notice(manifest, failure)]


@lru_cache(maxsize=8)
def _store_for(paths: Paths, index_url: str, catalogs: tuple[str, ...]) -> Store:
    return Store.within(paths.cache_folder, paths.lexicon_file, index_url, catalogs)
