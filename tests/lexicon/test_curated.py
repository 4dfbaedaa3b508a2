"""The curated files agree with themselves."""

from collections import Counter

import pytest

from lexicon.compile import compile_lexicon, word_list
from lexicon.files import FILLER_FILE
from lexicon.rows import curated_concepts
from lexicon.text import fold, key_of

CONCEPTS = curated_concepts()


def repeated(items, most=1):
    return [item for item, count in Counter(items).items() if count > most]


def test_a_term_names_one_concept():
    assert repeated(key_of(term) for concept in CONCEPTS for term in concept.terms) == []


def test_an_everyday_word_points_to_few_concepts():
    assert repeated((key_of(term) for concept in CONCEPTS for term in concept.everyday), most=4) == []


def test_every_row_links_different_words():
    for concept in CONCEPTS:
        keys = [key_of(term) for term in concept.terms + concept.everyday]
        assert len(keys) > 1, concept
        assert all(keys), concept
        assert repeated(keys) == [], concept


def test_no_term_is_filler():
    filler = set(map(key_of, word_list(FILLER_FILE)))
    assert [term for concept in CONCEPTS for term in concept.terms if key_of(term) in filler] == []


@pytest.mark.parametrize(
    "words", [("飞书", "feishu", "Lark"), ("tts", "语音合成", "Text-to-Speech"), ("終端", "terminals")]
)
def test_synonyms_share_a_concept(words):
    (concepts,) = {compile_lexicon().meaning(key_of(word)).concepts for word in words}
    assert concepts


def test_everyday_wording_points_to_jargon():
    meaning = compile_lexicon().meaning
    assert set(meaning(key_of("tts")).concepts) <= set(meaning(key_of("念出来")).hints)


def test_folding():
    assert fold("終端機 ＴＵＩ café，naïve🎨x") == "终端机 TUI cafe,naive x"


def test_unrelated_words_keep_different_stems():
    assert key_of("animal") != key_of("animation")
    assert key_of("animal") == key_of("animals")
