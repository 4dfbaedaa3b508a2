"""Our copies of the feed and the catalogues: finding the last good one, and renewing it from its source."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from indexer.cache.fetch import fetch
from indexer.cache.losses import Tally, check_no_loss, tally_of
from indexer.cache.manifest import Origin
from indexer.cache.saved_feed import SavedFeed, digest_of
from indexer.cache.source import public_name
from indexer.cache.store import Store
from indexer.registry.document import Feed, FeedError
from lexicon.message import Progress

Parse = Callable[[bytes, str], Feed]


class Copy(NamedTuple):
    saved: SavedFeed
    parse: Parse
    parsed: Feed | None = None  # a new download has been parsed already, to check it

    def feed(self) -> Feed:
        return self.parsed or self.parse(self.saved.body(), public_name(self.saved.origin.source))


class Copies(NamedTuple):
    """Those of one kind, which `store` keeps in `file`."""

    store: Store
    file: Path
    parse: Parse

    def newest(self, is_wanted: Callable[[Origin], bool]) -> Copy | None:
        """Also from other caches, so that an upgrade or a change of settings needs no network."""
        saved = SavedFeed.newest(self.store.namesakes(self.file), is_wanted)
        return Copy(saved, self.parse) if saved else None

    def keep(self, copy: Copy, origin: Origin) -> Copy:
        """As this store's own."""
        saved = copy.saved._replace(file=self.file, origin=origin)
        confirmed = copy.saved.origin._replace(checked_at=origin.checked_at)
        if copy.saved.file != self.file or confirmed != origin:  # a later date alone isn't worth the write
            saved.write(copy.saved.body())
        return copy._replace(saved=saved)

    def renew(self, source: str, timeout_ms: int, progress: Progress, force: bool, before: Tally | None = None) -> Copy:
        """A download that can't be used, or has lost much since the last, leaves the saved copy as it is."""
        previous = None if force else self.newest(lambda origin: origin.source == source)
        etag = previous.saved.origin.etag if previous else ""
        download = fetch(source, etag, timeout_ms, progress)
        origin = Origin(source, self.store.index_url, download.etag if download else etag, time.time())
        digest = digest_of(download.body) if download else ""
        if previous and (not download or digest == previous.saved.digest):
            return self.keep(previous, origin)
        assert download  # only a previous copy's ETag can have been confirmed
        if previous and not before:
            with suppress(FeedError):
                before = tally_of(previous.feed().plugins)
        feed = self.parse(download.body, public_name(source))
        if before and not force:
            check_no_loss(tally_of(feed.plugins), before, public_name(source))
        saved = SavedFeed(self.file, origin, len(feed.plugins), digest)
        saved.write(download.body)
        return Copy(saved, self.parse, feed)
