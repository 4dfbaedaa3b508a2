"""What the terminal's card and the agent's must both do."""

import json
import re

import pytest
from click import unstyle

from advisor.cards.markdown import MarkdownCard
from advisor.cards.terminal import TerminalCard
from advisor.cards.viewer import Viewer
from advisor.cards.width import width
from advisor.host.naming import resolve
from tests.support import entry, installing, run

CRITICAL = {"security": {"status": "audited", "riskLevel": "critical"}}


@pytest.fixture(params=["terminal", "markdown"])
def card(request):
    def card(advisor, result, profile=None):
        viewer = Viewer(advisor, "en", profile)
        if request.param == "markdown":
            return MarkdownCard(viewer).search(result)
        return unstyle("\n".join(TerminalCard(viewer, 100).search(result)))

    return card


def test_the_command_is_ours_and_means_one_plugin(advisor_of, card):
    advisor = advisor_of(
        installing("github:ann/notes", "notes", id="a", stars=9), installing("github:bob/notes", "notes", id="b")
    )
    text = card(advisor, advisor.search(), "tui")
    (name,) = re.findall(r"plugin-advisor install (\S+) --profile tui", text)
    assert resolve(advisor.find, name).target == "github:ann/notes"
    assert "dsh plugin" not in text


def test_a_plugin_that_fails_the_gate_gets_no_command(advisor_of, card):
    advisor = advisor_of(entry("sly", "weather", **CRITICAL))
    assert "install " not in card(advisor, advisor.search("weather", include_all=True)) + run("show", "sly").stdout


def test_only_what_would_have_been_shown_is_said_to_be_held_back(advisor_of, card):
    advisor = advisor_of(
        entry("top", stars=9, **CRITICAL), entry("second", stars=8), entry("third", stars=7), entry("last", **CRITICAL)
    )
    text = card(advisor, advisor.search(limit=2))
    assert re.search('top"?: its risk is critical', text)
    assert "last" not in text


def test_a_weak_first_hit_is_not_called_the_best(advisor_of, card):
    advisor = advisor_of(entry("weather", "The weather"))
    result = advisor.search("weather")
    weak = card(advisor, result._replace(hits=[result.hits[0]._replace(confidence="weak", lacks=("tides",))]))
    assert "Best match" in card(advisor, result)
    assert "Best match" not in weak
    assert "The closest thing" in weak
    assert 'does not cover "tides"' in weak


def test_show_compares_side_by_side(advisor_of):
    advisor_of(entry("one", "很长的简介 " * 9, stars=1200), entry("two", **CRITICAL), entry("three"))
    table = run("show", "one", "two").stdout
    assert re.search(r"Stars +│ 1,200 +│ 1\n", table)
    assert re.findall("plugin-advisor install .*", table) == ["plugin-advisor install one"]
    narrow = run("show", "one", "two", "three", "--lang", "zh", env={"COLUMNS": "64"}).stdout
    assert (narrow.count("星标"), max(map(width, narrow.splitlines())) <= 64) == (2, True)
    partly = run("show", "two", "absent", "one", "--json")
    assert (partly.returncode, [each["id"] for each in json.loads(partly.stdout)["plugins"]]) == (1, ["two", "one"])
