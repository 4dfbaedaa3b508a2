"""Every change to the index: choosing its data, building in a new folder and switching to it."""

import gc
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import filelock

from indexer.cache.atomic import PRIVATE, flush_to_disk, write_atomically
from indexer.cache.copies import Copies, Copy
from indexer.cache.losses import tally_of
from indexer.cache.manifest import STARTER, CatalogueRecord, Manifest, Origin, describe_files, recipe
from indexer.cache.store import Store
from indexer.cache.tidying import INDEX_PREFIX, remove_leftovers, remove_unused_caches
from indexer.registry.catalogue import parse_catalogue
from indexer.registry.document import Feed, FeedError
from indexer.registry.feed import parse_feed
from indexer.registry.join import join
from indexer.registry.plugin import Plugin
from indexer.storage.build import build_index, phrasebook_in
from lexicon.compile import compile_lexicon
from lexicon.message import AdvisorError, Message, Progress
from lexicon.rows import parse_concepts
from lexicon.textfile import read_text

STARTER_FILE = Path(__file__).with_name("starter.json")

_Catalogues = list[tuple[CatalogueRecord, Copy | None]]


class Update(NamedTuple):
    manifest: Manifest
    built: bool  # False when the index already held this data


@dataclass(frozen=True)
class Updater:
    store: Store
    timeout_ms: int
    progress: Progress

    def rebuild(self, source: str, force: bool = False) -> Update:
        with self._lock():
            return self._update(source, force)

    def refresh(self, ttl_ms: int) -> None:
        """Update from the source in use, unless another process did while this one waited for the lock."""
        with self._lock():
            manifest = self.store.manifest()
            if not manifest or manifest.is_expired(ttl_ms):
                with self._recording_failure():
                    self._update(self.store.source_of(manifest))
            self._forget_attempt()

    def provide(self) -> Manifest:
        """A usable index: from a saved feed, else from the registry, else from the starter list."""
        with self._lock():
            manifest = self.store.manifest()
            if manifest and self.store.is_usable(manifest, thorough=True):
                return manifest
            with suppress(FeedError):
                if restored := self._restore(manifest):
                    return restored
            if not (manifest and manifest.is_starter):  # that fetch has failed, and is retried in the background
                with suppress(FeedError), self._recording_failure():
                    return self._update(self.store.source_of(manifest)).manifest
            starter = parse_feed(STARTER_FILE.read_bytes(), STARTER)
            unchecked = [plugin._replace(unchecked=True) for plugin in starter.plugins]
            # No catalogues: the starter list bypasses the gate, and they would with it.
            return self._build(starter._replace(plugins=unchecked), Origin(STARTER, self.store.index_url), "", [])

    @property
    def _feeds(self) -> Copies:
        return Copies(self.store, self.store.feed_file, parse_feed)

    def _restore(self, manifest: Manifest | None) -> Manifest | None:
        """Build from a saved feed of the source in use."""
        index_url, source = self.store.index_url, self.store.source_of(manifest)
        # With no manifest, only a saved feed remembers a --source.
        copy = self._feeds.newest(lambda origin: origin.source == source if manifest else origin.index_url == index_url)
        if not (copy := copy or self._feeds.newest(lambda origin: origin.source == index_url)):
            return None
        origin = copy.saved.origin._replace(index_url=index_url)
        if manifest and manifest.feed_digest == copy.saved.digest:
            origin = manifest.origin  # it may have been confirmed since
        copy = self._feeds.keep(copy, origin)
        tried = {record.source: record for record in manifest.catalogues} if manifest else {}
        catalogues = [self._saved_catalogue(each, tried.get(each)) for each in self.store.catalogs_for(origin.source)]
        return self._build(copy.feed(), origin, copy.saved.digest, catalogues)

    def _update(self, source: str, force: bool = False) -> Update:
        parse_concepts(read_text(self.store.lexicon_file), self.store.lexicon_file)  # fails before a feed is replaced
        manifest = self.store.manifest()
        current = manifest if manifest and manifest.origin.source == source and not force else None
        copy = self._feeds.renew(source, self.timeout_ms, self.progress, force, current.tally if current else None)
        catalogues = [self._renewed_catalogue(each, force) for each in self.store.catalogs_for(source)]
        origin, digest, records = copy.saved.origin, copy.saved.digest, [record for record, _ in catalogues]
        if current and current.holds(digest, records) and self.store.is_usable(current, thorough=True):
            update = Update(self._switch_to(current._replace(origin=origin, catalogues=records)), built=False)
        else:
            update = Update(self._build(copy.feed(), origin, digest, catalogues, afresh=force), built=True)
        self._forget_attempt()
        return update

    def _saved_catalogue(self, source: str, tried: CatalogueRecord | None) -> tuple[CatalogueRecord, Copy | None]:
        """One that has failed before waits for the next refresh, so that a search doesn't wait for it again."""
        copies = Copies(self.store, self.store.catalogue_file(source), parse_catalogue)
        if copy := copies.newest(lambda origin: origin.source == source):
            with suppress(OSError):
                copy = copies.keep(copy, copy.saved.origin)
            return (tried or CatalogueRecord(source))._replace(digest=copy.saved.digest), copy
        return (tried._replace(digest=""), None) if tried and tried.failure else self._renewed_catalogue(source, False)

    def _renewed_catalogue(self, source: str, force: bool) -> tuple[CatalogueRecord, Copy | None]:
        copies = Copies(self.store, self.store.catalogue_file(source), parse_catalogue)
        try:
            copy = copies.renew(source, self.timeout_ms, self.progress, force)
        except (FeedError, OSError) as error:
            return self._saved_catalogue(source, CatalogueRecord(source, "", *self._explained(error)))
        return CatalogueRecord(source, copy.saved.digest), copy

    def _build(
        self, feed: Feed, origin: Origin, digest: str, catalogues: _Catalogues, afresh: bool = False
    ) -> Manifest:
        records, catalogued = [], list[Plugin]()
        for record, copy in catalogues:
            try:
                catalogued += copy.feed().plugins if copy else ()
            except (FeedError, OSError) as error:
                record = CatalogueRecord(record.source, "", *self._explained(error))
            records.append(record)
        plugins = join(feed.plugins, catalogued)
        user_lexicon = read_text(self.store.lexicon_file)
        folder = Path(tempfile.mkdtemp(prefix=INDEX_PREFIX, dir=self.store.folder))
        previous = None if afresh else self._reusable(user_lexicon)
        additions = tuple(parse_concepts(user_lexicon, self.store.lexicon_file))
        phrasebook = phrasebook_in(previous) if previous else compile_lexicon(additions)
        build_index(plugins, phrasebook, folder, self.progress, previous)
        flush_to_disk(folder)
        manifest = Manifest(
            origin=origin,
            folder=folder.name,
            recipe=recipe(user_lexicon),
            feed_digest=digest,
            feed_date=feed.date,
            indexed=len(feed.plugins),
            skipped=feed.skipped,
            only_catalogued=len(plugins) - len(feed.plugins),
            tally=tally_of(feed.plugins),
            catalogues=records,
            files=describe_files(folder),
        )
        self._switch_to(manifest)
        remove_unused_caches(self.store)
        return manifest

    def _reusable(self, user_lexicon: str) -> Path | None:
        """The current index, if it is whole and only its data can differ from the next one's."""
        old = self.store.manifest()
        is_reusable = old and old.recipe == recipe(user_lexicon) and old.is_whole(self.store.folder, thorough=True)
        return self.store.folder / old.folder if old and is_reusable else None

    def _switch_to(self, manifest: Manifest) -> Manifest:
        write_atomically(self.store.manifest_file, manifest.to_json(), mode=PRIVATE)  # a URL may hold a token
        return manifest

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The system drops this lock when its process dies, so it is never stale."""
        try:
            self.store.make_private()
            lock = filelock.FileLock(self.store.lock_file)
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                self.progress(Message("Waiting for another rebuild", "正在等待另一次重建"))
                lock.acquire()
            with ExitStack() as afterwards, _no_garbage_collection():
                afterwards.callback(lock.release)
                afterwards.callback(remove_leftovers, self.store)
                remove_leftovers(self.store)
                yield
        except OSError as error:
            raise self.store.unwritable(error) from error

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except (AdvisorError, OSError) as error:
            with suppress(OSError):  # on a full disk; the first failure is the one to report
                lines = (" ".join(text.splitlines()) for text in self._explained(error))
                write_atomically(self.store.attempt_file, "\n".join(lines).encode(errors="replace"))
            raise

    def _explained(self, error: AdvisorError | OSError) -> Message:
        return (self.store.unwritable(error) if isinstance(error, OSError) else error).message

    def _forget_attempt(self) -> None:
        with suppress(OSError):  # on Windows, also while a search reads it
            self.store.attempt_file.unlink()


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A build makes millions of objects and no cycles, which the collector would walk over and over."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
