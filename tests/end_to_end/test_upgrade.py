"""A home that version 0.1.0 made opens whole, with no network. Its files are in tests/home-0.1.0."""

import shutil

import pytest

from advisor import Advisor, background
from indexer.registry.document import FeedError
from ranking.plan import DEFAULT_ORDER, Plan
from tests.support import ROOT, ids, run

RELEASED = ROOT / "tests" / "home-0.1.0"
OWN_ROWS = "- id: mine\n  disabled: true\n"


@pytest.fixture(autouse=True)
def released_home(home, monkeypatch):
    def unreachable(*_):
        raise FeedError("The network is down.", "网络不通。")

    monkeypatch.delenv("PLUGIN_ADVISOR_INDEX_URL")
    monkeypatch.setattr("indexer.cache.copies.fetch", unreachable)
    monkeypatch.setattr(background, "start_refresh", lambda *_: None)
    (home / "cache").mkdir(mode=0o700)
    shutil.copy(RELEASED / "saved-feed", home / "cache")
    shutil.copy(RELEASED / "lexicon.tsv", home)
    shutil.copy(RELEASED / "printed-config.toml", home / "config.toml")


def test_the_saved_feed_and_the_lexicon_answer_offline(home):
    with Advisor.open() as advisor:
        result = advisor.search("screenshot")
        assert (ids(result), result.held_back, result.feed_date) == (["demo-shot"], 2, "2026-11-05")
        assert ids(advisor.search("佐布")) == ["demo-zorb"]
        assert advisor.manifest().origin.etag == 'W/"1"'
    # A server of that version may still be running on it.
    assert (home / "cache" / "saved-feed").read_bytes() == (RELEASED / "saved-feed").read_bytes()


def test_a_printed_config_follows_todays_ranking():
    with Advisor.open() as advisor:
        assert advisor.settings.ranking == Plan()
        assert advisor.settings.catalogs_in_force == ()  # its index_url is a mirror


def test_a_tuned_config_keeps_its_tuning(home):
    shutil.copy(RELEASED / "tuned-config.toml", home / "config.toml")
    with Advisor.open() as advisor:
        assert (advisor.settings.max_results, advisor.settings.ranking.changes) == (2, {"keywords": {"name": 2.5}})
        assert sorted(ids(advisor.search("screenshot"))) == ["demo-early", "demo-shot"]


def test_attached_rows_are_known_as_ours(tmp_path):
    patch = tmp_path / "dsh" / "cordis.patch.yml"
    patch.parent.mkdir()
    rows = OWN_ROWS + (RELEASED / "cordis.patch.yml").read_text("utf-8")
    patch.write_text(rows, "utf-8")
    assert run("attach").returncode == 0
    assert patch.read_text("utf-8").count("serverName") == 1
    assert "/home/ann" not in patch.read_text("utf-8")
    patch.write_text(rows, "utf-8")
    assert run("detach").returncode == 0
    assert patch.read_text("utf-8") == OWN_ROWS


@pytest.mark.parametrize(("before", "now_before"), [("keywords", "keywords"), ("feedback", "coverage")])
def test_a_config_with_a_stage_of_ones_own_follows_todays_ranking_around_it(home, before, now_before):
    own = 'stage = "mine:First"\ntopic = "x"\n[[ranking]]\nstage = "mine:Second"\n[[ranking]]\n'
    saved = (RELEASED / "tuned-config.toml").read_text("utf-8")
    (home / "config.toml").write_text(saved.replace(f'stage = "{before}"', f'{own}stage = "{before}"'), "utf-8")
    expected = [{"stage": name} for name in DEFAULT_ORDER]
    place = DEFAULT_ORDER.index(now_before)
    expected[place:place] = [{"stage": "mine:First", "topic": "x"}, {"stage": "mine:Second"}]
    with Advisor.open() as advisor:
        assert advisor.settings.ranking == Plan(tuple(expected), {"keywords": {"name": 2.5}})
