import random

import jieba

from indexer.analysis.analyzer import make_analyzer
from indexer.analysis.segmenter import segmenter_for
from lexicon.compile import compile_lexicon
from lexicon.rows import Concept


def terms(text, phrasebook=None):
    return [token.text for token in make_analyzer(phrasebook)(text)]


def test_english_is_split_and_stemmed():
    assert terms("session-exports fileViewer") == ["session", "export", "fileview", "file", "viewer"]


def test_symbols_stay_in_language_names():
    assert terms("C++, c# and ASP.NET") == ["c++", "c#", "and", "asp", ".net"]


def test_a_known_brand_is_not_split():
    assert terms("JavaScript", compile_lexicon()) == ["javascript"]


def test_chinese_gives_words_and_bigrams():
    assert {"数据库", "数据", "据库", "库管", "管理"} <= set(terms("数据库管理"))


def test_the_lexicon_teaches_jieba():
    taught = compile_lexicon((Concept(("glimfrost", "霜岚匣"), ()),))
    assert "霜岚匣" in terms("打开霜岚匣", taught)
    assert "霜岚匣" not in terms("打开霜岚匣")


def test_part_of_the_dictionary_cuts_as_the_whole_does():
    whole = jieba.Tokenizer()
    whole.FREQ, whole.total = whole.gen_pfdict(whole.get_dict_file())
    whole.initialized = True
    words = sorted(word for word in whole.FREQ if min(word) >= "一")
    chance = random.Random(0)
    runs = [max(words, key=len), "𠀀𠀁图", *("".join(chance.choices(words, k=4)) for _ in range(2000))]
    cut = segmenter_for(runs, None)
    assert [list(cut(run)) for run in runs] == [whole.lcut(run, HMM=False) for run in runs]
