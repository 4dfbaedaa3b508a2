"""A Whoosh codec that keeps each posting list as two flat arrays.

Whoosh's own codec pickles blocks of 128 postings and steps through them in Python. Arrays are
written and read in one call each. Whoosh's searcher works on them too.
"""

from array import array
from typing import Any

from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3TermInfo
from whoosh.matching import ListMatcher
from whoosh.system import pack_ushort

from indexer.schema import FREQUENCIES

Postings = tuple["array[int]", bytes]  # document numbers, and a posting code for each


class ArrayCodec(W3Codec):
    def field_writer(self, storage: Any, segment: Any) -> "ArrayFieldWriter":
        return ArrayFieldWriter(self, storage, segment)

    def postings_reader(self, dbfile: Any, terminfo: Any, format_: Any, term: Any = None, scorer: Any = None) -> Any:
        documents, codes = read_postings(dbfile, terminfo)
        weights = [FREQUENCIES[code] for code in codes]
        return ListMatcher(documents, weights, format=format_, scorer=scorer, term=term, terminfo=terminfo)


class ArrayFieldWriter(W3FieldWriter):
    def add_term(self, term: bytes, postings: Postings) -> None:
        documents, codes = postings
        data = documents.tobytes() + codes
        info = W3TermInfo(
            weight=len(codes),
            df=len(codes),
            maxweight=FREQUENCIES[max(codes)],
            minid=documents[0],
            maxid=documents[-1],
        )
        info.set_extent(self._postfile.tell(), len(data))
        self._postfile.write(data)
        self._tindex.add(pack_ushort(self._fieldid) + term, info.to_bytes())


def read_postings(file: Any, info: W3TermInfo) -> Postings:
    count = info.doc_frequency()
    data = file.get(info.extent()[0], count * 5)
    return array("I", data[:-count]), data[-count:]
