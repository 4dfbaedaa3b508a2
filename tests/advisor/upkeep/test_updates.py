import json

import pytest

from advisor.host.profile import Profile
from tests.advisor.host.fake_dsh import changes
from tests.support import entry, installing, run


@pytest.fixture(autouse=True)
def _listed(advisor_of, monkeypatch):
    monkeypatch.setenv("FAKE_MANIFEST", json.dumps({"version": "2.0.0"}))
    advisor_of(installing("@demo/ocr", "reader"), entry("clock"), entry("sly", security={"status": "failed"}))


def test_each_is_asked_about_and_one_that_is_off_stays_off(have):
    have({"@demo/ocr": {}, "clock": {}, "sly": {}, "own": {}}, off=["clock"])
    done = run("update", input="n\ny\n")
    assert (done.returncode, changes()) == (1, [("add", "clock@2.0.0")])
    assert "clock" not in Profile().bundles()
    assert "sly was not updated: its security audit is failed" in done.stderr


def test_nothing_goes_back_to_an_older_release(have):
    have({"@demo/ocr": {"spec": "3.0.0", "version": "3.0.0", "engines": {"dsh": ">=9"}}})
    done = run("update", "reader", "--yes", env={"PLUGIN_ADVISOR_LANGUAGE": "zh"})
    assert (done.returncode, changes()) == (0, [])
    assert done.stdout.startswith("@demo/ocr 3.0.0 ")


@pytest.mark.parametrize("name", ["clock", "sly", "own"])
def test_what_is_absent_unsafe_or_unlisted_is_refused_by_name(have, name):
    have({"sly": {}, "own": {}})
    assert (run("update", name, "--yes").returncode, changes()) == (2, [])
