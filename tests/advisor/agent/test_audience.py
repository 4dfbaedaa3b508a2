import json

import pytest

from advisor.agent.audience import Audience
from advisor.agent.request import Request
from advisor.host.approvals import consent_folder


def languages(*calls):
    audience = Audience()
    return [audience.language(arguments, Request.parse(arguments)) for arguments in calls]


def leave(name, arguments, *messages):
    consent_folder().mkdir(parents=True, exist_ok=True)
    (consent_folder() / f"said-{name}").write_text(json.dumps({"arguments": arguments, "messages": messages}))


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["找个截图插件", "ok", "install dsh-ocr"], "zh"),
        (["找个截图插件", "Error: could not read the file\n  at main.js"], "zh"),
        (["找个截图插件", "Please answer in English"], "en"),
    ],
)
def test_the_users_own_messages_decide(messages, expected):
    arguments = {"query": "截图" if expected == "en" else "screenshot"}
    leave("1", arguments, *messages)
    leave("2", {"query": "another session's"}, "find me a plugin" if expected == "zh" else "找个插件")
    assert languages(arguments) == [expected]


def test_what_the_model_states_outlasts_its_call():
    assert languages({"query": "ocr", "language": "zh-CN"}, {"query": "ocr"}, {"install": "x"}) == ["zh"] * 3
    assert languages({"query": "ocr", "language": "English"}, {"query": "截图"}) == ["en"] * 2


def test_a_query_retried_in_english_is_answered_in_chinese():
    assert languages({"query": "ocr"}, {"query": "截图"}, {"query": "screenshot"}) == ["en", "zh", "zh"]


def test_the_setting_overrides_them_all(monkeypatch):
    monkeypatch.setenv("PLUGIN_ADVISOR_LANGUAGE", "en")
    leave("1", arguments := {"query": "截图", "language": "zh"}, "找个插件")
    assert languages(arguments) == ["en"]
