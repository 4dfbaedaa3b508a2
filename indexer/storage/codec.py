"""A Whoosh codec that keeps each posting list as roaring bitmaps and one flat array.

Whoosh's own codec pickles blocks of 128 postings and steps through them in Python. Bitmaps are
read and combined in one call each. Whoosh's searcher works on them too.
"""

import mmap
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyroaring import BitMap
from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3TermInfo, W3TermsReader
from whoosh.filedb.structfile import StructFile
from whoosh.matching import ListMatcher
from whoosh.system import pack_ushort

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS, frequency
from indexer.storage.schema import FIELD

_EXTENT = struct.Struct("!qi")  # the end of a W3TermInfo: where its postings start, and their size
_HEAD = struct.Struct("=f3I")  # the count, and where the codes and each bitmap but the last end


class Postings(NamedTuple):
    """The bitmaps are shared: don't change them."""

    commonness: float  # its documents, where one that only hints at a concept counts as less than one
    codes: Sequence[int]  # for each document in turn; see analysis/frequencies.py
    documents: BitMap
    solid: BitMap  # those that reach the first of TIER_FLOORS
    strong: BitMap  # and the second

    def code_of(self, document: int) -> int:
        return self.codes[self.documents.rank(document) - 1] if document in self.documents else 0


NO_POSTINGS = Postings(0.0, (), BitMap(), BitMap(), BitMap())


def map_file(path: Any) -> mmap.mmap:
    """Reading one that was cut short kills the process, so `LiveIndex` checks the files before each search."""
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class BitmapCodec(W3Codec):
    def field_writer(self, storage: Any, segment: Any) -> "BitmapFieldWriter":
        return BitmapFieldWriter(self, storage, segment)

    def terms_reader(self, storage: Any, segment: Any) -> "BitmapTermsReader":
        names = (segment.make_filename(extension) for extension in (self.TERMS_EXT, self.POSTS_EXT))
        terms, postings = (_MappedFile(map_file(storage._fpath(name))) for name in names)
        return BitmapTermsReader(self, terms, len(terms.file), postings)


class BitmapFieldWriter(W3FieldWriter):
    def add_term(self, term: bytes, commonness: float, codes: bytes, bitmaps: Sequence[BitMap]) -> None:
        documents, solid, strong = (bitmap.serialize() for bitmap in bitmaps)
        first = _HEAD.size + len(codes)
        second = first + len(documents)
        data = _HEAD.pack(commonness, first, second, second + len(solid)) + codes + documents + solid + strong
        info = W3TermInfo(weight=len(bitmaps[0]), df=len(bitmaps[0]), maxweight=10)
        info.set_extent(self._postfile.tell(), len(data))
        self._postfile.write(data)
        self._tindex.add(pack_ushort(self._fieldid) + term, info.to_bytes())


class BitmapTermsReader(W3TermsReader):
    def postings(self, term: bytes) -> Postings:
        for position, length in self._tindex.ranges_for_key(self._keycoder(FIELD, term)):
            start, size = _EXTENT.unpack_from(self._dbfile.file, position + length - _EXTENT.size)
            data, read = self._postfile.file[start : start + size], BitMap.deserialize
            commonness, first, second, third = _HEAD.unpack_from(data)
            codes = memoryview(data)[_HEAD.size : first].cast("I")
            return Postings(commonness, codes, read(data[first:second]), read(data[second:third]), read(data[third:]))
        return NO_POSTINGS

    def matcher(self, fieldname: str, tbytes: bytes, format_: Any, scorer: Any = None) -> Any:
        info, postings = self.term_info(fieldname, tbytes), self.postings(tbytes)
        weights = [frequency(code, USUAL_FIELD_WEIGHTS) for code in postings.codes]
        return ListMatcher(
            list(postings.documents), weights, format=format_, scorer=scorer, term=(fieldname, tbytes), terminfo=info
        )


class _MappedFile(StructFile):
    def get(self, position: int, length: int) -> bytes:
        data: bytes = self.file[position : position + length]
        return data
