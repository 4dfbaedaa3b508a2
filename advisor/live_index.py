"""Keeping the current index open while other processes replace, damage or outdate it."""

import os
from collections.abc import Callable

from indexer.index import Index
from indexer.manifest import Manifest
from indexer.store import Store


class LiveIndex:
    def __init__(self, store: Store, provide: Callable[[], Manifest]) -> None:
        self._store, self._provide = store, provide
        self._watched = (str(store.manifest_file), str(store.lexicon_file))
        self._stamps: list[object] = []
        self._open: tuple[Index, Manifest] | None = None

    def get(self) -> tuple[Index, Manifest]:
        """A whole, current index, built first if there is none. When nothing changed, this costs a few stats."""
        stamps = list(map(_stamp, self._watched))
        if self._open and stamps == self._stamps and self._open[1].is_whole(self._store.folder):
            return self._open
        self._store.make_private()
        manifest = self._store.manifest()
        try:
            self._switch_to(manifest if manifest and self._store.is_usable(manifest) else self._provide())
        except OSError:  # a refresh removed that folder while it was being opened
            self._switch_to(self._provide())
        self._stamps = stamps
        assert self._open
        return self._open

    def close(self) -> None:
        if self._open:
            self._open[0].close()
            self._open = None

    def _switch_to(self, manifest: Manifest) -> None:
        if self._open and self._open[1].folder == manifest.folder:
            self._open = self._open[0], manifest
        else:
            self.close()
            self._open = Index(self._store.folder / manifest.folder), manifest


def _stamp(file: str) -> object:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
