"""Each kind of request, on a small invented registry."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import entry, ids, open_on, run

TUI = "A full-screen terminal UI with streaming replies and a status line"
ENTRIES = [
    entry("slack-notify", "Notifications in Slack when a task is done"),
    entry("dsh-slackbot", "Notifications for your team"),
    entry("lark-notify", "任务完成后发送飞书通知"),
    entry("ding-notify", "任务完成后发送钉钉通知"),
    entry("desktop-notify", "Desktop notifications when a task is done"),
    entry("glm-vision", "图片识别，调用 GLM 的接口"),
    entry("plain-vision", "图片识别，让模型看图"),
    entry("box-docker", "A sandbox in Docker"),
    entry("box-light", "A sandbox for commands, no Docker needed"),
    entry("memory", "Memory across sessions, kept in the cloud"),
    entry("memory-quiet", "Memory across sessions, with tags"),
    entry("memory-vault", "Memory across sessions. Works offline"),
    entry("offline-games", "Offline games that work fully offline"),
    entry("search-keyed", "Web search, with your API key"),
    entry("search-open", "Web search, no API key"),
    entry("pet-mac", "桌面宠物，适用于 macOS"),
    entry("pet-win", "桌面宠物，适用于 Windows"),
    entry("paste-images", "Paste images into the chat"),
    entry("session-delete", "删除会话"),
    entry("pdf-reader", "Read PDF files"),
    entry("dance", "Dance steps"),
    entry("@ann/dsh-tui", TUI, id="tui-original", stars=900),
    entry("dsh-tui", TUI, id="tui-copy", stars=0, url="https://registry.example/tui-copy/"),
    entry("terminal-ui-best", TUI, stars=0),
    entry("dsh-ink-tui", "A small terminal UI", stars=5),
    entry("dsh-better-sidebar", "Files and tabs in a sidebar", stars=300),
    *(entry(f"git-panel-{number}", f"Git 面板，第 {number} 款") for number in range(6)),
    *(entry(f"token-stats-{number}", f"用量和 token 统计，含图表、导出、预算，第 {number} 款") for number in range(6)),
]


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    with open_on(ENTRIES, tmp_path_factory.mktemp("requests")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "left_out", "kept"),
    [
        ("notifications but not on Slack", {"slack-notify", "dsh-slackbot"}, "desktop-notify"),
        ("notifications, skip the Slack ones", {"slack-notify"}, "desktop-notify"),
        ("通知，别给我推 Slack", {"slack-notify"}, "desktop-notify"),
        ("not slack notifications", {"slack-notify"}, "desktop-notify"),
        ("notifications -slack", {"slack-notify"}, "desktop-notify"),
        ("notifications. Slack is not an option", {"slack-notify"}, "desktop-notify"),
        (
            "notifications except Slack, Feishu and DingTalk",
            {"slack-notify", "lark-notify", "ding-notify"},
            "desktop-notify",
        ),
        ("a sandbox that doesn't use Docker", {"box-docker"}, "box-light"),
        ("Docker-free sandbox", {"box-docker"}, "box-light"),
        ("图片识别，不要调用智谱", {"glm-vision"}, "plain-vision"),
        ("除了飞书和钉钉还有什么通知插件", {"lark-notify", "ding-notify"}, "desktop-notify"),
        ("不要钉钉要飞书的通知", {"ding-notify"}, "lark-notify"),
        ("通知，飞书除外", {"lark-notify"}, "ding-notify"),
        ("不用docker的沙箱", {"box-docker"}, "box-light"),
        ("avoid Docker images, I want a sandbox", {"box-docker"}, "box-light"),
        ("排除 Slack 的通知插件", {"slack-notify"}, "desktop-notify"),
    ],
)
def test_what_is_refused_is_left_out(advisor, text, left_out, kept):
    result = advisor.search(text, 20)
    assert kept in ids(result)
    assert not left_out.intersection(ids(result))
    assert result.notices[-1].en.startswith("Left out: ")


@pytest.mark.parametrize(
    "text",
    [
        "can't paste images",
        "no PDF support",
        "why is there no Slack integration",
        "it won't use my Docker sandbox",
        "I don't want to retype my prompt",
        "edit files without leaving the chat",
        "the task finished but no notification",
        "nobody should get in without a sandbox",
        "会话删不掉",
        "不用每次都点确认",
        "收不到飞书通知",
        "要不要飞书通知",
        "识别 PDF 里的文字",
    ],
)
def test_a_complaint_excludes_nothing(advisor, text):
    assert not advisor.search(text).query.exclusions


@pytest.mark.parametrize("text", ["skip the Docker build cache", "avoid Slack rate limits", "排除 git 目录"])
def test_leaving_out_may_be_the_job_itself(advisor, text):
    assert not advisor.search(text).query.exclusions


def test_keywords_do_not_bring_back_what_was_refused(advisor):
    result = advisor.search("notifications, no Slack", 20, ["slack", "Slack notifications", "通知"])
    assert "slack-notify" not in ids(result)
    assert not [need for need in result.query.needs if "slack" in need.key]


@pytest.mark.parametrize("text", ["notifications", "notifications, Slack is awful", "notificatoins", ""])
def test_an_outright_exclusion(advisor, text):
    found = ids(advisor.search(text, 100, exclude=["slack, 飞书", "ding-notify"]))
    assert "desktop-notify" in found
    assert not {"slack-notify", "lark-notify", "ding-notify"}.intersection(found)


@pytest.mark.parametrize(
    "text", ["alternative to dsh-tui", "replace dsh-tui", "dsh-tui 的平替", "anything like dsh-TUI?", "not dsh-tui"]
)
def test_alternatives_are_without_the_plugin_and_its_copies(advisor, text):
    found = ids(advisor.search(text, 20))
    assert found[0] == "dsh-ink-tui"
    assert not {"tui-original", "tui-copy", "terminal-ui-best"}.intersection(found)


@pytest.mark.parametrize("text", ["dsh-tui vs dsh-better-sidebar", "dsh-tui和better sidebar哪个好"])
def test_compared_plugins_come_first(advisor, text):
    assert ids(advisor.search(text))[:2] == ["tui-original", "dsh-better-sidebar"]


@pytest.mark.parametrize("text", ["git 面板和 token 统计", "git panel and token stats", "git panel, token stats"])
def test_each_need_has_an_answer(advisor, text):
    assert {name.rpartition("-")[0] for name in ids(advisor.search(text, 3))} == {"git-panel", "token-stats"}


def test_a_term_with_and_is_one_need(advisor):
    assert not advisor.search("drag and drop files").query.parts


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("a memory plugin that works fully offline", ["memory-vault", "memory-quiet", "memory"]),
        ("离线的记忆插件", ["memory-vault", "memory-quiet", "memory"]),
        ("keyless web search", ["search-open", "search-keyed"]),
        ("Mac 上能用的桌宠", ["pet-mac", "pet-win"]),
        ("desktop pet for Windows", ["pet-win", "pet-mac"]),
    ],
)
def test_a_condition_orders_the_plugins_for_the_need(advisor, text, order):
    found = ids(advisor.search(text, 20))
    assert found[0] == order[0]
    assert [name for name in found if name in order] == order


@pytest.mark.parametrize("text", ["read local files", "free up disk space", "chats in different windows", "offline"])
def test_the_same_words_may_be_no_condition(advisor, text):
    assert not advisor.search(text).query.constraints


@pytest.mark.parametrize("text", ["bettersidebar", "dsh better side bar", "安装 BetterSidebar"])
def test_a_name_may_be_joined_or_split(advisor, text):
    result = advisor.search(text)
    assert (ids(result)[0], len(result.query.named)) == ("dsh-better-sidebar", 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zhuomian chongwu", "桌面宠物"),
        ("zhuomianchongwu", "桌面宠物"),
        ("zhuo mian chong wu", "桌面宠物"),
        ("git mianban", "git 面板"),
        ("gitmianban", "git 面板"),
        ("feishu tongzhi", "飞书通知"),
    ],
)
def test_pinyin_is_read_as_chinese(advisor, typed, meant):
    result = advisor.search(typed)
    assert result.hits == advisor.search(meant).hits != []
    assert meant.split()[-1] in result.notices[-1].zh


@pytest.mark.parametrize("text", ["dance", "sushi", "ping pong", "banana", "Baoyu skills", "can you change it"])
def test_english_is_not_pinyin(advisor, text):
    assert advisor.search(text).query.text.isascii()


@pytest.mark.parametrize("text", ["dsh-tui", "dshtui", "terminal UI"])
def test_the_original_stands_for_its_copies(advisor, text):
    found = ids(advisor.search(text, 20))
    assert "tui-original" in found
    assert not {"tui-copy", "terminal-ui-best"}.intersection(found)


@pytest.mark.parametrize(
    ("text", "copy"),
    [("tui-copy", "tui-copy"), ("https://registry.example/tui-copy/", "tui-copy"), ("terminal-ui-best",) * 2],
)
def test_a_copy_is_found_by_what_is_its_own(advisor, text, copy):
    assert ids(advisor.search(text))[0] == copy


def test_a_copy_stands_in_for_an_original_that_is_held_back(advisor_of):
    risky = entry("@ann/dsh-tui", TUI, id="a", stars=900, security={"status": "audited", "riskLevel": "high"})
    advisor = advisor_of(risky, entry("dsh-tui", TUI, id="b", stars=4), entry("c", TUI, stars=0))
    assert ids(advisor.search("terminal UI")) == ids(advisor.search("dsh-tui")) == ["b"]


def test_a_namesake_without_stars_yields_to_the_one_that_people_use(advisor_of):
    used = entry("@ann/dsh-kiln", "Pots and glazes", id="used", stars=50)
    assert ids(advisor_of(entry("dsh-kiln", "A kiln", stars=0), used).search("dsh-kiln")) == ["used", "dsh-kiln"]


def test_a_list_of_stages_still_excludes(advisor_of):
    advisor = advisor_of(*ENTRIES, config='[[ranking]]\nstage = "keywords"')
    assert ids(advisor.search("sandbox without Docker")) == ["box-light"]


def test_the_command_leaves_out_and_explains(advisor_of):
    advisor_of(*ENTRIES)
    arguments = "search", "offline memory and notifications", "--without", "slack", "--explain"
    query = json.loads(run(*arguments, "--json").stdout)["query"]
    assert (query["excluded"], query["constraints"], len(query["parts"])) == (["slack"], ["local"], 2)
    printed = run(*arguments)
    assert "Left out: slack" in printed.stdout
    assert 'Left out: plugins that use or need "slack"' in printed.stderr


PIECES = """
    not no without but except -free non- - / , . ( 、 and or vs like to a alternative dsh-tui slack docker offline key
    windows free send 不要 不用 除了 以外 的 和 别 不 非 飞书 通知 平替 还是 本地 zhuo mian tongzhi @ ' _ 要
""".split()


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from([*PIECES, *" " * 20]), max_size=12), st.lists(st.sampled_from(PIECES), max_size=2))
def test_any_mix_of_cues_is_answered_in_order(advisor, pieces, exclude):
    scores = [hit.score for hit in advisor.search("".join(pieces), 10, pieces[:2], exclude=exclude).hits]
    assert scores == sorted(scores, reverse=True)
