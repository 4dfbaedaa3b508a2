"""A Whoosh codec that serves our posting lists to Whoosh's own searcher. Documents are stored as Whoosh stores them.

Whoosh's own codec pickles blocks of 128 postings, and both writes and reads them one by one in Python.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from whoosh.codec.base import FieldCursor, FieldWriter, TermsReader
from whoosh.codec.whoosh3 import W3Codec
from whoosh.matching import ListMatcher
from whoosh.reading import TermInfo

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS, frequency
from indexer.storage.postings import PostingLists
from indexer.storage.schema import FIELD

_Term = tuple[str, bytes]  # with its field


class BitmapCodec(W3Codec):
    def field_writer(self, storage: Any, segment: Any) -> Any:
        return _NoFieldWriter()

    def terms_reader(self, storage: Any, segment: Any) -> BitmapTermsReader:
        return BitmapTermsReader(PostingLists(Path(storage.folder)))


class _NoFieldWriter(FieldWriter):
    """Whoosh is given no postings to write: `write_postings` writes them in bulk."""

    is_closed = True


class BitmapTermsReader(TermsReader):
    def __init__(self, lists: PostingLists) -> None:
        self._lists = lists

    def __contains__(self, term: _Term) -> bool:
        return term[0] == FIELD and term[1].decode() in self._lists.terms

    def close(self) -> None:
        del self._lists  # unmaps the files

    def indexed_field_names(self) -> list[str]:
        return [FIELD]

    def terms(self) -> Iterator[_Term]:
        return self.terms_from(FIELD, b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[_Term]:
        texts = self._in_order
        return ((FIELD, text.encode()) for text in texts[bisect_left(texts, prefix.decode()) :])

    def items(self) -> Iterator[tuple[_Term, Any]]:
        return self.items_from(FIELD, b"")

    def items_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[_Term, Any]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix))

    def cursor(self, fieldname: str, fieldobj: Any) -> _Cursor:
        return _Cursor(self._in_order)

    def term_info(self, fieldname: str, text: bytes) -> Any:
        if (fieldname, text) not in self:
            raise KeyError(text)
        documents, weights = self._weighted(text)
        return TermInfo(sum(weights), len(weights), 0, 0, max(weights), documents[0], documents[-1])

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> Any:
        info = self.term_info(fieldname, text)
        return ListMatcher(*self._weighted(text), format=format_, scorer=scorer, term=(fieldname, text), terminfo=info)

    def _weighted(self, text: bytes) -> tuple[list[int], list[float]]:
        postings = self._lists.of(text.decode())
        return list(postings.documents), [frequency(code, USUAL_FIELD_WEIGHTS) for code in postings.codes]

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._lists.terms)


class _Cursor(FieldCursor):
    """As much of one as Whoosh's fuzzy terms need."""

    def __init__(self, texts: list[str]) -> None:
        self._texts, self._place = texts, 0

    def find(self, text: str) -> None:
        self._place = bisect_left(self._texts, text)

    def text(self) -> str | None:
        return self._texts[self._place] if self._place < len(self._texts) else None
