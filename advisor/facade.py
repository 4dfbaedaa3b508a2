"""The one object behind the CLI, the agent tool and the benchmarks."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Self, get_args

from advisor import notices, sorting
from advisor.dsh_memory import DshMemory
from advisor.language import language_of
from advisor.live_index import LiveIndex
from advisor.paths import Paths
from advisor.results import Hit, Order, SearchResult
from advisor.settings import Settings, check_dsh_version
from advisor.watched import Watched
from indexer.cache.manifest import Manifest
from indexer.cache.source import locate
from indexer.cache.store import Store
from indexer.registry.identity import Identity
from indexer.registry.plugin import Plugin
from indexer.storage.index import Index
from lexicon.message import AdvisorError, Language, Message, Progress
from lexicon.printable import one_line
from ranking.confidence import assess
from ranking.gate import Gate
from ranking.query.mentions import terms_in
from ranking.query.reading import read_query
from ranking.stage import Ranking

if TYPE_CHECKING:
    from advisor.upkeep.audit import Audit
    from advisor.upkeep.inventory import Inventory
    from indexer.cache.updater import Update, Updater

MAX_QUERY_LENGTH = 4000
_NAMED_NOTICES = 3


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
        keywords, exclude = ([each] if isinstance(each, str) else list(each or ()) for each in (keywords, exclude))
        _check_request(query, keywords + exclude, limit, sort)
        unwanted = tuple(filter(None, (one_line(text, MAX_QUERY_LENGTH) for text in exclude)))
        query, *keywords = (one_line(text, MAX_QUERY_LENGTH) for text in (query, *keywords))
        with self._lock:
            index, manifest = self._current()
            admitted = _admitted(index, None if include_all or manifest.is_starter else gate)
            plan = settings.ranking
            read = read_query(query, tuple(filter(None, keywords)), index, plan.weights, unwanted)
            depth = max(limit, sorting.DEPTH) if sort else limit
            history = plan.pipeline.run(Ranking(index, read, depth, admitted, plan.weights))
            held_back = len(history[-1].withheld) + history[-1].unscored
            shown, gated = sorting.first_in_order(history[-1], sort, limit, gate) if sort else ([], [])
            if not shown:  # with no good match to sort, the closest come first
                shown, gated, sort = history[-1].top(limit), history[-1].top_withheld(limit), None
            missed = [Hit.judged(index.plugin(document), gate) for document in gated]
            hits = self._hits(shown, history, gate, explain)
            named = _in_the_feed_first(history[-1].query.named, manifest)
            withheld = [index.plugin(document) for document in named if not admitted[document]][:_NAMED_NOTICES]
        said = self._data_notices(manifest)
        said += [notices.withheld_notice(plugin, gate.objections(plugin)) for plugin in withheld]
        if held_back and not (hits or manifest.tally.get("security") or manifest.tally.get("verification")):
            said.append(notices.NO_VERDICTS)
        if hits and (corrections := history[-1].query.corrections):
            said.append(notices.correction_notice(corrections))
        if sort == "newest" and not hits[0].published:
            said.append(notices.NO_DATES)
        if exclusions := history[-1].query.exclusions:
            said.append(notices.exclusion_notice(exclusions))
        language = language or language_of(query or " ".join(keywords), settings.language)
        return SearchResult(history[-1].query, hits, held_back, said, manifest.feed_date, language, missed, sort)

    def find(self, name: str) -> list[Plugin]:
        """Every plugin that an id, name, `owner/repo`, target, link or install command could mean, gated or not."""
        _check_request(name, [], 1)
        with self._lock:
            index, manifest = self._current()
            return [index.plugin(document) for document in _in_the_feed_first(index.named(name), manifest)]

    def listed(self, identity: Identity | None) -> list[Plugin]:
        """The entries for this code, under its present name or a former one. They all carry the same verdict."""
        with self._lock:
            index, _ = self._current()
            named = map(index.plugin, index.named(identity) if identity else ())
            return [plugin for plugin in named if identity in plugin.identities]

    def installed(self, profile: str | None = None) -> "Inventory":
        """What a DSH profile has, with the registry's verdicts."""
        from advisor.upkeep.inventory import take_inventory

        return take_inventory(self, profile, self.gate())

    def audit(self, profile: str | None = None, dsh_version: str | None = None) -> "Audit":
        """What of that is in trouble, now or under another version of DSH."""
        from advisor.upkeep.audit import audit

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

    def rebuild(self, source: str | None = None, force: bool = False) -> "Update":
        """Fetch and build now. Later refreshes stay with `source`."""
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

    def _updater(self, store: Store) -> "Updater":
        from indexer.cache.updater import Updater  # with the parsers and the builder, which a search doesn't need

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
                from advisor.background import start_refresh

                start_refresh(store, settings.timeout_ms, settings.cache_ttl_ms)
        except OSError as error:  # a full or read-only disk must not cost the answer
            failure = store.unwritable(error).message
        return [notices.starter_notice(failure) if manifest.is_starter else notices.stale_notice(manifest, failure)]

    def _hits(self, documents: list[int], history: list[Ranking], gate: Gate, explain: bool) -> list[Hit]:
        final, hits = history[-1], []
        for document, (confidence, lacks) in zip(documents, assess(final, documents), strict=True):
            explanation: tuple[tuple[str, float], ...] = ()
            if explain and not final.query.is_empty:
                scores = [ranking.scores.get(document, 0.0) for ranking in history]
                steps = zip(self.settings.ranking.pipeline.steps, pairwise(scores), strict=True)
                explanation = tuple((step.name, after - before) for step, (before, after) in steps)
            hit = Hit.judged(final.index.plugin(document), gate, final.scores.get(document, 0.0), explanation)
            hits.append(hit._replace(confidence=confidence, lacks=lacks))
        return hits


@lru_cache(maxsize=8)
def _store_for(paths: Paths, index_url: str, catalogs: tuple[str, ...]) -> Store:
    return Store.within(paths.cache_folder, paths.lexicon_file, index_url, catalogs)


def _admitted(index: Index, gate: Gate | None) -> bytes:
    return index.derived(("admitted", gate), lambda: gate.admitted(index) if gate else b"\1" * len(index))


def _in_the_feed_first(named: Sequence[int], manifest: Manifest) -> Sequence[int]:
    """A catalogue's own entries come after the feed's, and never make the name of one of those ambiguous."""
    return [document for document in named if document < manifest.indexed] or named


def _check_request(query: str, keywords: list[str], limit: int, sort: Order | None = None) -> None:
    if max(len(query), sum(map(len, keywords))) > MAX_QUERY_LENGTH:
        raise AdvisorError(
            f"The query or its keywords are over the limit of {MAX_QUERY_LENGTH:,} characters. Use one sentence.",
            f"查询或关键词超过 {MAX_QUERY_LENGTH} 个字符的上限，请用一句话描述。",
        )
    if limit < 1:
        raise AdvisorError(f"The limit is {limit}. It must be at least 1.", f"数量上限为 {limit}，至少应为 1。")
    if sort and sort not in get_args(Order):
        raise AdvisorError(
            f"Can't sort by {sort!r}. Use stars or newest.", f"无法按 {sort!r} 排序，请使用 stars 或 newest。"
        )
