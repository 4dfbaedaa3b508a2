"""Kinds of query, under the default pipeline, on a small registry."""

import pytest

from tests.support import entry, ids, open_on

ENTRIES = [
    entry("dsh-speaker", "Text to speech for the agent's replies."),
    entry(
        "dsh-bird", "飞书机器人，在群里收发消息。", alias="@ann/dsh-bird", install="dsh plugin add github:ann/dsh-bird"
    ),
    entry("dsh-console", "A terminal in a side panel."),
    entry("dsh-snap", "Takes a screenshot of a window."),
    entry("dsh-cv", "Writes a résumé."),
    entry("dsh-paper-out", "Export a PDF."),
    entry("dsh-pdf-pdf", "PDF viewer, PDF tabs, PDF zoom, PDF links, PDF search."),
    entry("dsh-kitchen-sink", "Themes, pets, notes, timers, a terminal, screenshots, export and more.", stars=9000),
    entry("dsh-shop", "Plugin marketplace: find, install and manage plugins."),
    entry("dsh-tidy", "Fold long code blocks in a message."),
    entry("dsh-weather", "Forecasts. Погода и прогноз."),
    entry("dsh-q2", "Qwen 2 models, in a batch."),
    entry("dsh-q3", "Qwen3 models."),
    entry("dsh-dig", "A mining simulator by a child in Łódź."),
    entry("dsh-plugin", "Says hello."),
    entry("dsh-snap-2", "Takes a screenshot of a page.", security={"status": "audited", "riskLevel": "high"}),
]


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    with open_on(ENTRIES, tmp_path_factory.mktemp("understanding")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("语音合成", "dsh-speaker"),
        ("把回复念出来", "dsh-speaker"),
        ("read it aloud", "dsh-speaker"),
        ("lark bot", "dsh-bird"),
        ("終端", "dsh-console"),
        ("ＴＥＲＭＩＮＡＬＳ", "dsh-console"),
        ("侧边的 terminal", "dsh-console"),
        ("resume", "dsh-cv"),
        ("screnshot", "dsh-snap"),
        ("screenshots", "dsh-snap"),
        ("export pdf", "dsh-paper-out"),
        ("ExportPdf", "dsh-paper-out"),
        ('name:"terminal" OR (* NOT', "dsh-console"),
        ("dsh-plugin", "dsh-plugin"),
        ("dsh-brid", "dsh-bird"),
        ("dsh-brd", "dsh-bird"),
        ("dsh-cv@1.2.3", "dsh-cv"),
        ("dsh plugin --profile web add github:ann/dsh-bird#v2", "dsh-bird"),
        ("weather in Paris pls", "dsh-weather"),
        ("明天天气怎么样", "dsh-weather"),
        ("погода", "dsh-weather"),
        ("qwen 3", "dsh-q3"),
        ("qwen2", "dsh-q2"),
        ("mining", "dsh-dig"),
        ("lodz children", "dsh-dig"),
        ("install dsh-bird please", "dsh-bird"),
        ("ann/dsh-bird", "dsh-bird"),
        ("https://github.com/ann/dsh-bird.git", "dsh-bird"),
        ("dsh plugin --profile tui add github:ann/dsh-bird", "dsh-bird"),
    ],
)
def test_the_right_plugin_is_first(advisor, query, first):
    assert ids(advisor.search(query))[0] == first


@pytest.mark.parametrize(
    ("wordy", "bare"),
    [
        ("Find me a plugin for terminal, please", "terminal"),
        ("有没有终端的插件？", "终端"),
        ("terminal terminal terminals", "terminal"),
    ],
)
def test_filler_and_repeats_count_for_nothing(advisor, wordy, bare):
    assert advisor.search(wordy).hits == advisor.search(bare).hits != []


@pytest.mark.parametrize(
    "query", ["fold my socks and iron the shirts", "帮我给阳台的花浇水", "qzxv", "?!", "год", "bath"]
)
def test_a_stray_word_is_no_match(advisor, query):
    result = advisor.search(query)
    assert (result.hits, result.held_back) == ([], 0)


@pytest.mark.parametrize("query", ["", "  ", "recommend me a plugin", "推荐个插件", "best plugins", "热门插件"])
def test_a_query_without_a_need_lists_the_most_starred(advisor, query):
    assert ids(advisor.search(query))[0] == "dsh-kitchen-sink"


def test_keywords_are_fused_with_the_query(advisor):
    assert ids(advisor.search("my eyes are sore")) == []
    assert ids(advisor.search("my eyes are sore", keywords=["tts", "朗读"])) == ["dsh-speaker"]
    assert ids(advisor.search("pdf", keywords=["export"]))[0] == "dsh-paper-out"


def test_a_correction_is_reported(advisor):
    assert [notice.en for notice in advisor.search("screnshot").notices] == ['Read "screnshot" as "screenshot".']


def test_a_named_plugin_that_is_held_back_says_why(advisor):
    result = advisor.search("dsh-snap-2")
    assert "dsh-snap-2" not in ids(result)
    assert [notice.en for notice in result.notices] == ["dsh-snap-2 is held back: its risk is high."]


def test_equal_plugins_are_ordered_by_stars(advisor_of):
    entries = [entry(f"ocr{letter}", "OCR screenshots", stars=500 + stars) for stars, letter in enumerate("ghjkqwxz")]
    hits = advisor_of(*entries, entry("other", "Weather")).search("OCR", 8).hits
    assert [hit.plugin.stars for hit in hits] == list(range(507, 499, -1))


def test_a_known_word_is_not_corrected_to_itself(advisor):
    assert advisor.search("screen shot").query.corrections == ()


@pytest.mark.parametrize(
    "query", ["装一下 paperout", "dsh paper out 怎么装", "paperout 这个插件", "how do i install the paperout plugin"]
)
def test_a_respelt_name_is_found_among_the_words_around_it(advisor, query):
    assert [advisor.search(query).hits[0].plugin.id, len(advisor.search(query).query.named)] == ["dsh-paper-out", 1]


def test_what_cannot_be_done_is_what_is_wanted(advisor):
    assert advisor.search("pdf 导不出").hits == advisor.search("pdf 导出").hits != []


def test_a_name_means_the_plugin_that_overshadows_its_namesake(advisor_of):
    famous = entry("@ann/dsh-kiln", "Fires pots.", id="famous", stars=150, install="dsh plugin add @ann/dsh-kiln")
    for stars, first in (6, "famous"), (60, "dsh-kiln"):
        assert ids(advisor_of(famous, entry("dsh-kiln", "Bakes bricks.", stars=stars)).search("dsh-kiln"))[0] == first
