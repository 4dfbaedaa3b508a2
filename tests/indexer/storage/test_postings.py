import pytest

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS, frequency
from indexer.analysis.matrix import analyse
from indexer.analysis.weights import TextWeights
from indexer.storage.postings import NO_POSTINGS, SHORT, PostingLists
from indexer.storage.postings_writer import write_postings
from indexer.storage.schema import TIER_FLOORS
from lexicon.phrasebook import Phrasebook
from tests.support import entry, ids


@pytest.mark.parametrize("count", [1, SHORT, SHORT + 1, 200])
def test_short_and_long_lists_come_back_whole(count, tmp_path):
    shapes = [("kiln", "", "kiln"), ("", "kiln", "clay"), ("", "", "kiln " + "clay " * 20)]
    documents = [shapes[number % 3] for number in range(count)]
    matrix = analyse(documents, Phrasebook.of({}, ""), TextWeights(), lambda _: None)
    write_postings(matrix, TextWeights(), tmp_path)
    lists = PostingLists(tmp_path)
    for term, start, end in zip(matrix.terms, matrix.starts, matrix.starts[1:], strict=False):
        postings = lists.of(term)
        codes = dict(zip(matrix.documents[start:end].tolist(), matrix.codes[start:end].tolist(), strict=True))
        assert {document: postings.code_of(document) for document in postings.documents} == codes
        assert postings.commonness == len(codes)
        for tier, floor in zip((postings.solid, postings.strong), TIER_FLOORS, strict=True):
            assert set(tier) == {each for each, code in codes.items() if frequency(code, USUAL_FIELD_WEIGHTS) > floor}
    assert len(lists.of("kiln").codes) == count
    assert lists.of("kil") is NO_POSTINGS


def test_a_feed_without_a_word_can_be_searched(advisor_of):
    assert ids(advisor_of(entry("🎨")).search("kiln")) == []
