import pytest

from advisor.cards.gist import gist
from advisor.cards.viewer import Viewer
from indexer.registry.plugin import Plugin
from tests.support import entry


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("A DeepSeek Harness plugin that fires kilns.", "Fires kilns."),
        ("DeepSeek Harness (DSH) Web plugin: fires kilns", "Fires kilns"),
        ("A plugin for DSH to fire kilns", "Fire kilns"),
        ("DeepSeek Harness web client plugin: ffmpeg-based kiln films", "ffmpeg-based kiln films"),
        ("The first kiln plugin for DeepSeek Harness, and a timer", "The first kiln plugin, and a timer"),
        ("DeepSeek Harness 插件（工具集）：记录窑温", "DeepSeek Harness 插件（工具集）：记录窑温"),
        ("Kiln timer plugin for the DeepSeek Harness Web UI: with a bell", "Kiln timer: with a bell"),
        ("dsh-kiln — a kiln timer", "a kiln timer"),
        ("一个适用于DSH的插件，记录窑温", "记录窑温"),
        ("DeepSeek Harness 窑温记录", "窑温记录"),
        ("DSH plugin manager", "DSH plugin manager"),
        ("A timer for DSH sessions", "A timer for DSH sessions"),
        ("DSH 插件：", "DSH 插件："),
    ],
)
def test_boilerplate_goes_and_meaning_stays(description, expected):
    assert gist(Plugin("a", "dsh-kiln", description), "en", 80, lambda _: {}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "记录窑炉的温度 | Logs the heat of a kiln",
        "Logs the heat of a kiln · 记录窑炉的温度",
        "记录窑炉的温度 - Logs the heat of a kiln",
    ],
)
def test_each_reader_gets_their_half(text):
    halves = [Plugin("a", "a", text).description_in(language) for language in ("en", "zh")]
    assert halves == ["Logs the heat of a kiln", "记录窑炉的温度"]


@pytest.mark.parametrize(
    "text",
    [
        "通知可发往 Slack / Bark / ntfy / Discord / Teams",
        "记录窑温。Kiln Log",
        "Posts from 红狐 to all of your accounts (on Douyin / Weibo and many other sites)",
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_description_in_one_language_stays_whole(text, language):
    assert Plugin("a", "a", text).description_in(language) == text


def test_a_cut_shows_the_part_that_answers_the_request_even_across_languages(advisor_of):
    text = "A toolbox for the workshop, with a clock and a calendar; it also takes a screenshot of a window"
    advisor = advisor_of(entry("box", text))
    result, viewer = advisor.search("截图"), Viewer(advisor, "en")
    assert viewer.gist(result.hits[0].plugin, 44, result.query) == "…it also takes a screenshot of a window"
    assert viewer.gist(result.hits[0].plugin, 44).startswith("A toolbox")
