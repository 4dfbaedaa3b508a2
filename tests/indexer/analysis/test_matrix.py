import numpy as np
import pytest

from indexer.analysis import arrays
from indexer.analysis import matrix as matrix_module
from indexer.analysis.frequencies import HINTED, field_codes, frequency
from indexer.analysis.matrix import analyse
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import Meaning, Phrasebook

PHRASEBOOK = Phrasebook.of(
    {
        "开发": Meaning(("dev",)),
        "图": Meaning(("picture",)),
        "read aloud ": Meaning(("speech",)),
        "pdf 导出": Meaning(("export",)),
        "loud ": Meaning(hints=("speech",)),
        "plugin ": Meaning(filler=True),
    },
    "",
)


def matrix_of(*documents):
    return analyse(documents, PHRASEBOOK, TextWeights(), lambda _: None)


def codes_of(*documents):
    """For each document, its terms' codes."""
    matrix, found = matrix_of(*documents), [{} for _ in documents]
    terms = np.repeat(matrix.terms, np.diff(matrix.starts)).tolist()
    for term, document, code in zip(terms, matrix.documents, matrix.codes.tolist(), strict=True):
        found[document][term] = code
    return found


def described(text):
    return codes_of(("", "", text))[0]


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("开发", {"=dev"}),
        ("开发者", {"=dev"}),
        ("打开发布", set()),
        ("图", {"=picture"}),
        ("地图", set()),
        ("Reads it aloud", {"=speech"}),
        ("read, aloud", set()),
        ("PDF导出", {"=export"}),
    ],
)
def test_a_phrase_is_found_at_the_edge_of_a_word_and_within_a_clause(text, concepts):
    assert {term for term in described(text) if term.startswith("=")} == concepts


def test_a_phrase_does_not_run_into_the_next_field_or_document():
    assert not any("=speech" in codes for codes in codes_of(("read", "aloud", "read"), ("aloud", "", "")))


def test_a_later_clause_counts_less_and_a_repeat_no_more():
    codes = described("kiln clay, glaze wheel slip, kiln fire")
    assert codes["kiln"] == codes["clay"] > codes["glaze"] > codes["fire"]


def test_each_field_has_its_byte():
    (codes,) = codes_of(("kiln-clay", "clay", "glaze"))
    fields = {term: [bool(each) for each in field_codes(code)] for term, code in codes.items()}
    assert fields == {"kiln": [True, False, False], "clay": [True, True, False], "glaze": [False, False, True]}
    assert frequency(codes["kiln"], (1, 0, 0)) == 1


def test_a_hint_is_marked_until_the_concept_is_named_and_dropped_when_faint():
    assert field_codes(described("loud")["=speech"])[2] > HINTED
    assert field_codes(described("loud, read aloud")["=speech"])[2] < HINTED
    assert "=speech" not in described("kiln " * 100 + ", loud")


def test_a_description_is_as_long_as_its_different_words_without_filler():
    many = " ".join(f"w{number}" for number in range(300))
    assert list(matrix_of(("a-b", "c", "kiln, the kilns plugin 开发"), ("", "", many)).lengths) == [2, 254]


def test_spellings_are_the_words_as_written():
    assert matrix_of(("fileViewers", "", "x2 数据库的")).spellings.words == ["file", "fileviewers", "viewers", "数据库"]


def test_a_document_gets_the_same_codes_alone_and_in_any_block(monkeypatch):
    documents = [("kiln", "", "开发, loud"), ("", "", ""), ("", "(,", "the"), ("read-aloud", "pdf", "PDF导出. Kiln")]
    alone = [codes_of(document)[0] for document in documents]
    assert codes_of(*documents) == alone
    monkeypatch.setattr(matrix_module, "BLOCK", 4)
    monkeypatch.setattr(arrays, "BLOCK", 4)
    assert codes_of(*documents) == alone


def test_no_documents_have_no_terms():
    assert matrix_of().terms == []
