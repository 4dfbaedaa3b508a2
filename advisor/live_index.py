"""Keeping the current index open while other processes replace, damage or outdate it."""

from collections.abc import Callable
from functools import partial

from advisor.watched import stamp
from indexer.cache.manifest import Manifest
from indexer.cache.store import Store
from indexer.storage.index import Index


class LiveIndex:
    def __init__(self, store: Store, provide: Callable[[Store], Manifest]) -> None:
        self.store, self._provide = store, partial(provide, store)
        self._watched = (str(store.manifest_file), str(store.lexicon_file))
        self._stamps: list[object] = []
        self._open: tuple[Index, Manifest] | None = None

    def get(self) -> tuple[Index, Manifest]:
        """A whole, current index, built first if there is none. When nothing changed, this costs a few stats."""
        stamps = list(map(stamp, self._watched))
        if self._open and stamps == self._stamps and self._open[1].is_whole(self.store.folder):
            return self._open
        try:
            self.store.make_private()
            manifest = self.store.manifest()
            is_open = bool(manifest and self.store.is_usable(manifest) and self._try_to_open(manifest))
        except OSError:  # `provide` meets it again and explains it, unless Windows was only replacing the file
            is_open = False
        # A rebuild elsewhere may remove even the new folder before it is open.
        if not (is_open or self._try_to_open(self._provide())):
            self._switch_to(self._provide())
        self._stamps = stamps
        assert self._open
        return self._open

    def close(self) -> None:
        if self._open:
            self._open[0].close()
            self._open = None

    def _try_to_open(self, manifest: Manifest) -> bool:
        try:
            self._switch_to(manifest)
        except Exception:  # Whoosh, pickle and marshal each have their own for a missing or damaged file
            return False
        return True

    def _switch_to(self, manifest: Manifest) -> None:
        if self._open and self._open[1].folder == manifest.folder:
            self._open = self._open[0], manifest
        else:
            self.close()
            self._open = Index(self.store.folder / manifest.folder), manifest
