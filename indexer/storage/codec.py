"""A Whoosh codec that keeps each posting list as two flat arrays.

Whoosh's own codec pickles blocks of 128 postings and steps through them in Python. Arrays are
written and read in one call each. Whoosh's searcher works on them too.
"""

import mmap
import struct
from array import array
from typing import Any

from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3TermInfo, W3TermsReader
from whoosh.filedb.structfile import StructFile
from whoosh.matching import ListMatcher
from whoosh.system import pack_ushort

from indexer.storage.schema import FREQUENCIES

Postings = tuple["array[int]", bytes]  # document numbers, and a frequency code for each
NO_POSTINGS: Postings = array("I"), b""
_EXTENT = struct.Struct("!qi")  # the end of a W3TermInfo: where its postings start, and their size


def map_file(path: Any) -> mmap.mmap:
    """Reading one that was cut short kills the process, so `LiveIndex` checks the files before each search."""
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class ArrayCodec(W3Codec):
    def field_writer(self, storage: Any, segment: Any) -> "ArrayFieldWriter":
        return ArrayFieldWriter(self, storage, segment)

    def terms_reader(self, storage: Any, segment: Any) -> "ArrayTermsReader":
        names = (segment.make_filename(extension) for extension in (self.TERMS_EXT, self.POSTS_EXT))
        terms, postings = (_MappedFile(map_file(storage._fpath(name))) for name in names)
        return ArrayTermsReader(self, terms, len(terms.file), postings)


class ArrayFieldWriter(W3FieldWriter):
    def add_term(self, term: bytes, postings: Postings) -> None:
        documents, codes = postings
        info = W3TermInfo(weight=len(codes), df=len(codes), maxweight=FREQUENCIES[-1])
        info.set_extent(self._postfile.tell(), 5 * len(codes))
        self._postfile.write(documents.tobytes() + codes)
        self._tindex.add(pack_ushort(self._fieldid) + term, info.to_bytes())


class ArrayTermsReader(W3TermsReader):
    def postings(self, field: str, term: bytes) -> Postings:
        for position, length in self._tindex.ranges_for_key(self._keycoder(field, term)):
            start, size = _EXTENT.unpack_from(self._dbfile.file, position + length - _EXTENT.size)
            split, data = start + size // 5 * 4, self._postfile.file
            return array("I", data[start:split]), data[split : start + size]
        return NO_POSTINGS

    def matcher(self, fieldname: str, tbytes: bytes, format_: Any, scorer: Any = None) -> Any:
        info = self.term_info(fieldname, tbytes)
        documents, codes = self.postings(fieldname, tbytes)
        weights = [FREQUENCIES[code] for code in codes]
        return ListMatcher(documents, weights, format=format_, scorer=scorer, term=(fieldname, tbytes), terminfo=info)


class _MappedFile(StructFile):
    def get(self, position: int, length: int) -> bytes:
        data: bytes = self.file[position : position + length]
        return data
