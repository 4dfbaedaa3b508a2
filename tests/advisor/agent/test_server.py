"""The server in a process of its own, driven by the SDK's client."""

import json
import os
import re
import subprocess
import threading
from contextlib import contextmanager
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

from advisor.host.approvals import consent_folder
from tests.advisor.host import fake_dsh
from tests.advisor.host.fake_dsh import changes, write_profile
from tests.support import COMMAND, entry, feed_bytes, serve

YES = ElicitResult(action="accept", content={"confirm": True})
both_protocols = pytest.mark.parametrize("mode", ["legacy", "auto"])


@pytest.fixture
def advisor(advisor_of, tmp_path, monkeypatch):
    fake_dsh.put_on_path(tmp_path / "programs", monkeypatch)
    return advisor_of(
        entry("reader", "Reads a screenshot. 截图转文字", install="dsh plugin add @demo/ocr@1.0.0", stars=5),
        entry("risky", security={"status": "audited", "riskLevel": "high"}),
        *(entry(f"clock-{number}", "A clock") for number in range(12)),
    )


@contextmanager
def connect(answer=None, **options):
    """Yields a function that calls the tool. `answer` is the person, who is given each question."""

    async def elicit(_, form):
        return answer(form.message)

    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ))
    client = Client(server, elicitation_callback=answer and elicit, read_timeout_seconds=120, **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):

        def call(**arguments):
            return portal.call(client.call_tool, "plugin_advisor", arguments)

        call.list_tools = partial(portal.call, client.list_tools)
        yield call


def text(result):
    return result.content[0].text


def ids(result):
    return [hit["id"] for hit in result.structured_content["hits"]]


@both_protocols
def test_one_tool_answers_with_a_card_and_data(advisor, mode):
    write_profile(**{"@demo/ocr": "1.0.0"})
    with connect(mode=mode) as call:
        (tool,) = call.list_tools().tools
        english, chinese = call(query="screenshot"), call(query="帮我找个插件", keywords=["screenshot"])
    assert set(tool.input_schema["properties"]) == {
        "query",
        "keywords",
        "exclude",
        "limit",
        "install",
        "remove",
        "installed",
        "update",
        "language",
        "profile",
    }
    assert text(english).startswith("**Best match**\n1. `reader` ★5 [L5 run tested, low risk, installed]")
    assert text(chinese).startswith("**最佳匹配**\n1. `reader`")
    hit = english.structured_content["hits"][0]
    assert (hit["install"], hit["install_target"], hit["installed"]) == ("reader", "@demo/ocr@1.0.0", True)


def test_arguments_as_models_send_them(advisor):
    with connect() as call:
        counts = {limit: len(ids(call(query="clock", limit=limit))) for limit in (None, 0, -3, "2", 2.5, 99)}
        assert counts == {None: 5, 0: 1, -3: 1, "2": 2, 2.5: 2, 99: 10}
        assert ids(call(keywords="screenshot", install="", remove=None, profile="")) == ["reader"]
        assert ids(call())[0] == "reader"
        nothing = call(query="zzzzqqqq")
        assert (nothing.is_error, ids(nothing)) == (False, [])
        for arguments, cause in [
            ({"limit": "many"}, "`limit` must be"),
            ({"install": ["reader"]}, "`install` must be"),
            ({"install": "reader", "remove": "reader"}, "can't be combined"),
            ({"query": "x" * 5000}, "over the limit"),
        ]:
            result = call(**arguments)
            assert result.is_error
            assert cause in text(result)


def test_a_rebuilt_index_is_used_without_a_restart(advisor, feed_file):
    with connect() as call:
        assert ids(call(query="weather")) == []
        feed_file.write_bytes(feed_bytes(entry("weather")))
        advisor.rebuild(force=True)
        assert ids(call(query="weather")) == ["weather"]


def test_the_first_build_starts_unasked_and_does_not_hold_up_the_handshake(monkeypatch):
    requested, released = threading.Event(), threading.Event()

    def respond(request):
        requested.set()
        released.wait(120)
        request.reply(body=feed_bytes(entry("weather")))

    with serve(respond) as address:
        monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", address)
        with connect() as call:
            assert requested.wait(120)
            assert call.list_tools().tools
            released.set()
            assert ids(call(query="weather")) == ["weather"]


def test_bad_settings_are_reported_by_the_call_and_can_be_mended(advisor, home):
    (home / "config.toml").write_text("max_results = 0")
    with connect() as call:
        assert "max_results" in text(call(query="clock"))
        (home / "config.toml").write_text("max_results = 2")
        assert len(ids(call(query="clock"))) == 2


def test_stdout_holds_only_protocol_and_the_server_ends_with_its_input(feed_file):
    feed_file.write_bytes(feed_bytes(entry("weather")))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "plugin_advisor"}},
    ]
    with subprocess.Popen([*COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0"} | each).encode() + b"\n" for each in messages)
        server.stdin.flush()
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        assert server.communicate(timeout=120)[0] == b""
    assert server.returncode == 0


@both_protocols
def test_elicitation_asks_about_the_resolved_target_each_time(advisor, mode):
    refusals = [
        ElicitResult(action="decline"),
        ElicitResult(action="cancel"),
        ElicitResult(action="accept", content={"confirm": False}),
    ]
    answers, questions = iter([*refusals, YES, refusals[0], YES]), []
    with connect(lambda question: questions.append(question) or next(answers), mode=mode) as call:
        for _ in refusals:
            result = call(install="reader")
            assert (result.is_error, result.structured_content["status"]) == (False, "declined")
        assert changes() == []
        assert text(call(install="reader", profile="headless")).startswith("Installed @demo/ocr")
        assert text(call(remove="@demo/ocr", profile="headless")).startswith("The user chose no")
        assert text(call(remove="@demo/ocr", profile="headless")).startswith("Removed @demo/ocr")
        assert "its risk is high" in text(call(install="risky", force=True))
    assert questions[3].startswith("Install @demo/ocr@1.0.0 into the DSH profile headless?")
    assert changes() == [("add", "@demo/ocr@1.0.0"), ("remove", "@demo/ocr")]


def test_a_client_that_cannot_ask_gets_the_command_in_the_users_language(advisor):
    with connect() as call:
        call(query="截图")
        result = call(install="reader", yes=True, confirm=True)
    assert result.is_error
    assert re.match(r"未做任何更改.*`plugin-advisor install npm:@demo/ocr@1.0.0 --profile web`", text(result))
    assert changes() == []


class TestTheConsentScriptsApproval:
    """These tests play the script's part."""

    @pytest.fixture
    def call(self, advisor, monkeypatch):
        monkeypatch.setenv("ADVISOR_PROFILE_URL", write_profile().parent.as_uri())
        consent_folder().mkdir()
        with connect(mode="legacy") as call:
            yield call

    def approve(self, result):
        ticket = result.structured_content["consent"]["ticket"]
        assert ticket not in text(result)
        (consent_folder() / f"approved-{ticket}").touch()

    def test_is_good_once_and_for_nothing_else(self, call):
        self.approve(call(install="reader"))
        call(install="clock-1")
        call(install="reader", profile="headless")
        assert changes() == []
        call(install="reader")
        call(remove="@demo/ocr")
        call(install="reader")
        assert changes() == [("add", "@demo/ocr@1.0.0")]

    def test_cannot_be_passed_as_an_argument_or_made_up(self, call):
        consent = call(install="reader").structured_content["consent"]
        (consent_folder() / "approved-made-up").touch()
        call(install="reader", consent=consent, ticket=consent["ticket"], request_state=consent["ticket"])
        assert changes() == []

    def test_does_not_outlive_its_server(self, call):
        self.approve(call(install="reader"))
        with connect(mode="legacy") as call_another:
            call_another(install="reader")
        assert changes() == []

    @pytest.mark.parametrize(
        "now",
        [entry("reader", install="dsh plugin add other"), entry("reader", verification={"level": 1})],
        ids=["another target", "fails the gate"],
    )
    def test_is_void_if_the_entry_changed_meanwhile(self, call, advisor, feed_file, now):
        self.approve(call(install="reader"))
        feed_file.write_bytes(feed_bytes(now))
        advisor.rebuild(force=True)
        call(install="reader")
        assert changes() == []
