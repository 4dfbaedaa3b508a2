"""Every change to the index: fetching, building in a new folder, switching to it and cleaning up."""

import gc
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import filelock

from indexer.cache.atomic import PARTIAL_SUFFIX, PRIVATE, flush_to_disk, write_atomically
from indexer.cache.fetch import fetch
from indexer.cache.manifest import STARTER, Manifest, Origin, describe_files, recipe
from indexer.cache.saved_feed import SavedFeed, digest_of
from indexer.cache.source import public_name
from indexer.cache.store import Store
from indexer.registry.feed import Feed, FeedError, parse_feed
from indexer.storage.build import build_index
from lexicon.compile import compile_lexicon
from lexicon.message import AdvisorError
from lexicon.rows import parse_concepts
from lexicon.textfile import read_text

STARTER_FILE = Path(__file__).with_name("starter.json")
_FOLDER_PREFIX = "index-"


class Update(NamedTuple):
    manifest: Manifest
    built: bool  # False when the index already held this feed


@dataclass(frozen=True)
class Updater:
    store: Store
    timeout_ms: int
    progress: Callable[[str], None]

    def rebuild(self, source: str, force: bool = False) -> Update:
        with self._lock():
            return self._update(source, force)

    def refresh(self, ttl_ms: int) -> None:
        """Update from the source in use, unless another process did while this one waited for the lock."""
        with self._lock():
            manifest = self.store.manifest()
            if not manifest:
                return  # index_url has changed since, and the index is the new one's
            if manifest.is_expired(ttl_ms):
                with self._recording_failure():
                    self._update(self._source_of(manifest))
            self._forget_attempt()

    def provide(self) -> Manifest:
        """A usable index: from the saved feed, else from the registry, else from the starter list."""
        with self._lock():
            manifest = self.store.manifest()
            if manifest and self.store.is_usable(manifest, thorough=True):
                return manifest
            if not manifest:
                self._forget_attempt()  # it was another source's
            with suppress(FeedError):
                if restored := self._restore(manifest):
                    return restored
            if not (manifest and manifest.is_starter):  # that fetch has failed, and is retried in the background
                with suppress(FeedError), self._recording_failure():
                    return self._update(self._source_of(manifest)).manifest
            starter = parse_feed(STARTER_FILE.read_bytes(), STARTER)
            unchecked = [plugin._replace(unchecked=True) for plugin in starter.plugins]
            return self._build(starter._replace(plugins=unchecked), Origin(STARTER, self.store.index_url), "")

    def _source_of(self, manifest: Manifest | None) -> str:
        return manifest.origin.source if manifest and not manifest.is_starter else self.store.index_url

    def _restore(self, manifest: Manifest | None) -> Manifest | None:
        """Build from the saved feed, if it came from the source in use."""
        if not (saved := SavedFeed.read(self.store.feed_file)):
            return None
        # With no manifest at all, only the saved feed remembers a --source.
        remembered = saved.origin.index_url == self.store.index_url and not Manifest.read(self.store.manifest_file)
        if not remembered and saved.origin.source not in (self._source_of(manifest), self.store.index_url):
            return None
        origin = saved.origin._replace(index_url=self.store.index_url)
        if manifest and manifest.feed_digest == saved.digest:
            origin = manifest.origin  # it may have been confirmed since
        return self._build(parse_feed(saved.body, str(self.store.feed_file)), origin, saved.digest)

    def _update(self, source: str, force: bool = False) -> Update:
        saved = SavedFeed.read(self.store.feed_file)
        previous = saved if saved and saved.origin.source == source and not force else None
        download = fetch(source, previous.origin.etag if previous else "", self.timeout_ms, self.progress)
        if download is None:
            assert previous  # only its ETag can have been confirmed
            body, etag, digest = previous.body, previous.origin.etag, previous.digest
        else:
            body, etag, digest = download.body, download.etag, digest_of(download.body)
        origin = Origin(source, self.store.index_url, etag, time.time())
        manifest = self.store.manifest()
        if (
            previous
            and manifest
            and previous.digest == manifest.feed_digest == digest
            and self.store.is_usable(manifest, thorough=True)
        ):
            if (previous.origin.etag, previous.origin.index_url) != (etag, origin.index_url):
                previous._replace(origin=origin).write(self.store.feed_file)
            update = Update(self._switch_to(manifest._replace(origin=origin)), built=False)
        else:
            with _no_garbage_collection():
                feed = parse_feed(body, public_name(source))
            if previous:
                _check_not_shrunk(feed, previous.entries, source)
            elif manifest and manifest.origin.source == source and not force:
                _check_not_shrunk(feed, manifest.indexed, source)
            to_save = SavedFeed(origin, len(feed.plugins), digest, body)
            update = Update(self._build(feed, origin, digest, to_save), built=True)
        self._forget_attempt()
        return update

    def _build(self, feed: Feed, origin: Origin, digest: str, to_save: SavedFeed | None = None) -> Manifest:
        user_lexicon = read_text(self.store.lexicon_file)
        folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=self.store.folder))
        with _no_garbage_collection():
            phrasebook = compile_lexicon(tuple(parse_concepts(user_lexicon, self.store.lexicon_file)))
            build_index(feed.plugins, phrasebook, folder, self.progress)
        flush_to_disk(folder)
        if to_save:
            to_save.write(self.store.feed_file)
        counts = len(feed.plugins), feed.skipped
        manifest = Manifest(
            origin, folder.name, recipe(user_lexicon), digest, feed.date, *counts, describe_files(folder)
        )
        return self._switch_to(manifest)

    def _switch_to(self, manifest: Manifest) -> Manifest:
        write_atomically(self.store.manifest_file, manifest.to_json(), mode=PRIVATE)  # a URL may hold a token
        return manifest

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The system drops this lock when its process dies, so it is never stale."""
        try:
            self.store.make_private()
            lock = filelock.FileLock(self.store.folder / "build.lock")
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                self.progress("Waiting for another rebuild")
                lock.acquire()
            with ExitStack() as afterwards:
                afterwards.callback(lock.release)
                afterwards.callback(self._remove_leftovers)
                self._remove_leftovers()
                yield
        except OSError as error:
            raise self.store.unwritable(error) from error

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except (AdvisorError, OSError) as error:
            cause = self.store.unwritable(error) if isinstance(error, OSError) else error
            with suppress(OSError):  # on a full disk; the first failure is the one to report
                write_atomically(self.store.attempt_file, str(cause).encode(errors="replace"))
            raise

    def _forget_attempt(self) -> None:
        with suppress(OSError):  # on Windows, also while a search reads it
            self.store.attempt_file.unlink()

    def _remove_leftovers(self) -> None:
        """Windows keeps a folder that a running server has open; a later build removes it."""
        current = Manifest.read(self.store.manifest_file)
        for entry in self.store.folder.iterdir():
            if entry.name.startswith(_FOLDER_PREFIX) and not (current and entry.name == current.folder):
                shutil.rmtree(entry, ignore_errors=True)
            elif entry.suffix == PARTIAL_SUFFIX:
                with suppress(OSError):
                    entry.unlink()


def _check_not_shrunk(feed: Feed, before: int, source: str) -> None:
    if len(feed.plugins) * 2 < before:
        raise FeedError(
            f"{public_name(source)} lists {len(feed.plugins):,} plugins, under half of the previous {before:,}. "
            "If that is right, run `plugin-advisor rebuild-index --force`, with the same --source if you gave one."
        )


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
