"""The one object behind the CLI, the agent tool and the benchmarks."""

import os
import threading
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Self

from advisor import notices
from advisor.language import language_of
from advisor.live_index import LiveIndex
from advisor.paths import Paths
from advisor.results import Hit, SearchResult
from advisor.settings import Settings
from indexer.cache.manifest import Manifest
from indexer.cache.source import locate
from indexer.cache.store import Store
from indexer.registry.identity import Identity
from indexer.registry.plugin import Plugin
from indexer.storage.index import Index
from lexicon.message import AdvisorError, Language, Message
from lexicon.printable import one_line
from ranking.query.reading import read_query
from ranking.stage import Ranking

if TYPE_CHECKING:
    from indexer.cache.updater import Update, Updater

MAX_QUERY_LENGTH = 4000
_NAMED_NOTICES = 3


class Advisor:
    """Safe to share between threads. It opens the index at the first search, and follows later rebuilds."""

    def __init__(self, settings: Settings, paths: Paths, progress: Callable[[str], None] = lambda _: None) -> None:
        self.settings, self.paths = settings, paths
        self.store = Store(paths.cache_folder, paths.lexicon_file, settings.index_url)
        self._progress = progress
        self._live = LiveIndex(self.store, lambda: self._updater().provide())
        self._lock = threading.RLock()

    @classmethod
    def open(cls, home: str | os.PathLike[str] | None = None, progress: Callable[[str], None] = lambda _: None) -> Self:
        """With the same settings and index as the CLI, or with those under `home`."""
        paths = Paths.find(home)
        return cls(Settings.load(paths.config_file), paths, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._live.close()

    def search(
        self,
        query: str = "",
        limit: int | None = None,
        keywords: Iterable[str] | None = None,
        *,
        include_all: bool = False,
        explain: bool = False,
        language: Language | None = None,
    ) -> SearchResult:
        """The best matches, or the most starred plugins for an empty query. `include_all` lifts the gate."""
        limit = self.settings.max_results if limit is None else limit
        keywords = [keywords] if isinstance(keywords, str) else list(keywords or ())
        _check_request(query, keywords, limit)
        query, *keywords = (one_line(text, MAX_QUERY_LENGTH) for text in (query, *keywords))
        with self._lock:
            index, manifest = self._live.get()
            admitted = self._admitted(index, include_all or manifest.is_starter)
            plan = self.settings.ranking
            read = read_query(query, tuple(filter(None, keywords)), index, plan.weights)
            history = plan.pipeline.run(Ranking(index, read, limit, admitted, plan.weights))
            held_back = max(history[-1].held_back, len(history[-1].withheld))
            hits = [self._hit(document, history, explain) for document in history[-1].top(limit)]
            named_but_held = [document for document in history[-1].query.named if not admitted[document]]
            withheld = [index.plugin(document) for document in named_but_held[:_NAMED_NOTICES]]
        said = self._keep_fresh(manifest)
        said += [notices.withheld_notice(plugin, self.settings.gate.objections(plugin)) for plugin in withheld]
        if hits and (corrections := history[-1].query.corrections):
            said.append(notices.correction_notice(corrections))
        language = language or language_of(query or " ".join(keywords))
        return SearchResult(history[-1].query, hits, held_back, said, manifest.feed_date, language)

    def find(self, name: str) -> list[Plugin]:
        """Every plugin that an id, name, `owner/repo`, target, link or install command could mean, gated or not."""
        _check_request(name, [], 1)
        with self._lock:
            index, _ = self._live.get()
            return [index.plugin(document) for document in index.named(name)]

    def listed(self, identity: Identity | None) -> list[Plugin]:
        """The entries for this code, under its present name or a former one. They all carry the same verdict."""
        return [plugin for plugin in self.find(identity) if identity in plugin.identities] if identity else []

    def manifest(self) -> Manifest:
        """Of the index in use, which is built first if there is none."""
        with self._lock:
            return self._live.get()[1]

    def notices(self) -> list[Message]:
        """What to tell the user about the data. Starts a refresh in the background if one is due."""
        return self._keep_fresh(self.manifest())

    def is_expired(self, manifest: Manifest) -> bool:
        return manifest.is_expired(self.settings.cache_ttl_ms)

    def rebuild(self, source: str | None = None, force: bool = False) -> "Update":
        """Fetch and build now. Later refreshes stay with `source`."""
        return self._updater().rebuild(locate(source, Path()) if source else self.settings.index_url, force)

    def refresh(self) -> None:
        """Bring an expired index up to date, and wait for it."""
        self._updater().refresh(self.settings.cache_ttl_ms)

    def _updater(self) -> "Updater":
        from indexer.cache.updater import Updater  # with httpx and the builder, which a search doesn't need

        return Updater(self.store, self.settings.timeout_ms, self._progress)

    def _keep_fresh(self, manifest: Manifest) -> list[Message]:
        if not self.is_expired(manifest):
            return []
        failure = self.store.last_failure()
        try:
            if self.store.claim_refresh():
                from advisor.background import start_refresh

                start_refresh(self.store, self.settings.timeout_ms, self.settings.cache_ttl_ms)
        except OSError as error:  # a full or read-only disk must not cost the answer
            failure = str(self.store.unwritable(error))
        return [notices.starter_notice(failure) if manifest.is_starter else notices.stale_notice(manifest, failure)]

    def _admitted(self, index: Index, everything: bool) -> bytes:
        gate = None if everything else self.settings.gate
        return index.derived(("admitted", gate), lambda: gate.admitted(index) if gate else b"\1" * len(index))

    def _hit(self, document: int, history: list[Ranking], explain: bool) -> Hit:
        final = history[-1]
        plugin = final.index.plugin(document)
        explanation: tuple[tuple[str, float], ...] = ()
        if explain and not final.query.is_empty:
            scores = [ranking.scores.get(document, 0.0) for ranking in history]
            steps = zip(self.settings.ranking.pipeline.steps, pairwise(scores), strict=True)
            explanation = tuple((step.name, after - before) for step, (before, after) in steps)
        return Hit(plugin, final.scores[document], tuple(self.settings.gate.objections(plugin)), explanation)


def _check_request(query: str, keywords: list[str], limit: int) -> None:
    if max(len(query), sum(map(len, keywords))) > MAX_QUERY_LENGTH:
        raise AdvisorError(
            f"The query or its keywords are over the limit of {MAX_QUERY_LENGTH:,} characters. Use one sentence.",
            f"查询或关键词超过 {MAX_QUERY_LENGTH} 个字符的上限，请用一句话描述。",
        )
    if limit < 1:
        raise AdvisorError(f"The limit is {limit}. It must be at least 1.")
