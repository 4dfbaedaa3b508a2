import time
from itertools import product
from types import SimpleNamespace

import pytest

from indexer.registry.plugin import Plugin, Release, Security, Verification
from indexer.storage.standings import Standings, write_standings
from ranking.gate import Gate, Misfit

GOOD = Plugin("a", "a", install_target="a", verification=Verification(5), security=Security("audited", "low"))
NEW, OLD = Release("2.0.0", 200, ">=0.2.0"), Release("1.0.0", 100, "^0.1.0")


@pytest.mark.parametrize("kinds", [1, 300], ids=["few standings", "more than a byte can number"])
def test_the_fast_form_agrees_with_the_rule(tmp_path, kinds):
    choices = {
        "install_target": ["a", "b", None, "@DeepSeek-AI/dsh-base@1"],
        "health": ["", "renamed", "deleted"],
        "unchecked": [False, True],
        "verification": [Verification(3), Verification(5)],
        "security": [Security("audited", "medium"), Security("pending", "low"), Security("audited", "high")],
        "releases": [(), (NEW,), (NEW, OLD), (NEW, Release("1.0.0"))],
    }
    plugins = [GOOD._replace(**dict(zip(choices, values, strict=True))) for values in product(*choices.values())]
    plugins += [GOOD._replace(kind=f"kind {number}") for number in range(kinds)]
    plugins += [GOOD._replace(releases=(Release("1.0.0", 0, f">=0.{number}.0"),)) for number in range(kinds)]
    write_standings(plugins, tmp_path)
    index = SimpleNamespace(
        standings=Standings(tmp_path),
        plugin=plugins.__getitem__,
        named=lambda identity: [place for place, plugin in enumerate(plugins) if plugin.identity == identity],
    )
    for level, low_risk, version in product((0, 3, 5), (False, True), ("", "0.1.5", "0.2.1")):
        gate = Gate(level, low_risk, version, (Misfit("npm:b", version, "1.0.0", 0),) if version else ())
        admitted = gate.admitted(index)
        assert admitted == bytes(not gate.objections(plugin) for plugin in plugins)
        assert set(admitted) == {0, 1}


def test_a_known_risk_is_named_while_an_audit_is_pending():
    (objection,) = Gate().objections(GOOD._replace(security=Security("pending", "critical")))
    assert objection == ("its risk is critical", "风险等级为严重")


@pytest.mark.parametrize(
    ("dsh", "releases", "chosen", "compatible"),
    [
        ("0.2.1", (NEW, OLD), NEW, True),
        ("0.1.5", (NEW, OLD), OLD, True),
        ("0.1.5", (NEW,), None, False),
        ("0.1.5", (NEW, Release("1.0.0")), Release("1.0.0"), None),
        ("0.1.5", (), None, None),
        ("", (NEW, OLD), NEW, None),
    ],
)
def test_the_newest_release_that_fits(dsh, releases, chosen, compatible):
    gate, plugin = Gate(dsh_version=dsh), GOOD._replace(releases=releases)
    assert (gate.release(plugin), gate.compatible(plugin)) == (chosen, compatible)
    assert bool(gate.objections(plugin)) == (compatible is False)


def test_a_later_release_outlives_a_misfit():
    gate = Gate(dsh_version="0.2.1", misfits=(Misfit("npm:a", "0.2.1", "", time.time()),))
    assert gate.compatible(GOOD._replace(releases=(NEW,))) is False
    assert gate.compatible(GOOD._replace(releases=(NEW._replace(published=time.time() + 60),))) is True


@pytest.mark.parametrize("kind", ["ecosystem-plugin", "ecosystem-app"])
def test_the_registrys_kinds_are_explained_in_plain_words(kind):
    (objection,) = Gate(5, True).objections(GOOD._replace(kind=kind))
    assert kind not in objection.en + objection.zh
