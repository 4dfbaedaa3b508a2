"""Catalogues and the user's DSH version, as a search meets them."""

import json
import time

import pytest

from advisor import Advisor, AdvisorError, background
from advisor.dsh_memory import MISFIT_SECONDS
from indexer.cache.body import Download
from indexer.cache.source import DEFAULT_CATALOGS
from tests.support import catalogue_bytes, catalogued, entry, feed_bytes, ids, installing, release, run, serve

CONFIG = "catalogs = ['market.json']\n"
FEED = [entry("shot", "Takes a screenshot"), entry("snap", "Takes a screenshot"), entry("grab", "Takes a screenshot")]
ENTRIES = [
    catalogued(
        "shot",
        release("2.0.0", ">=0.2.0", int(time.time()) - 3 * 86400),
        release("1.0.0", "^0.1.0"),
        description={"en": "Takes a screenshot", "zh": "给窗口截图"},
    ),
    catalogued("snap", release("1.0.0", "^0.1.0")),
    catalogued("extra", description="Takes a screenshot"),
]
MARKET = catalogue_bytes(*ENTRIES)


@pytest.fixture(autouse=True)
def market(home, monkeypatch):
    monkeypatch.setattr(background, "start_refresh", lambda *_: None)
    (home / "market.json").write_bytes(MARKET)
    return home / "market.json"


def facts(advisor, **options):
    hits = advisor.search("screenshot", **options).hits
    return {hit.plugin.id: (hit.version, hit.compatible) for hit in hits}


def test_with_no_version_known_nothing_is_held_back_for_fit(advisor_of):
    advisor = advisor_of(*FEED, config=CONFIG)
    assert facts(advisor) == {"shot": ("2.0.0", None), "snap": ("1.0.0", None), "grab": (None, None)}
    assert [hit.plugin.unchecked for hit in advisor.search("extra", include_all=True).hits] == [True]


def test_the_remembered_version_filters_and_config_overrides_it(advisor_of, home):
    advisor = advisor_of(*FEED, config=CONFIG)
    for text in ("0.2.1\n", "not a version"):
        advisor_of().remember_dsh_version(text)
    assert facts(advisor) == {"shot": ("2.0.0", True), "grab": (None, None)}
    assert facts(advisor, include_all=True)["snap"] == ("1.0.0", False)
    assert "no release of it fits DSH 0.2.1 (it needs ^0.1.0)" in advisor.search("snap").notices[0].en
    assert advisor.gate("0.1.5").objections(*advisor.listed("npm:snap")) == []
    (home / "config.toml").write_text(CONFIG + "dsh_version = 'v0.1.5'")
    assert facts(advisor) == {"shot": ("1.0.0", True), "snap": ("1.0.0", True), "grab": (None, None)}


def test_a_misfit_is_remembered_for_its_dsh_and_for_a_while(advisor_of, monkeypatch):
    advisor = advisor_of(*FEED, config="dsh_version = '0.2.1'")
    advisor.remember_misfit("npm:grab", "0.2.1")
    advisor.remember_misfit("npm:shot", "0.1.5")
    assert set(facts(advisor)) == {"shot", "snap"}
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time: now() + MISFIT_SECONDS)
        assert "grab" in facts(advisor)
    advisor.dsh_memory.forget_misfits("npm:grab")
    assert "grab" in facts(advisor)


@pytest.mark.parametrize("damaged", ["", "[]", '{"version": 3, "misfits": []}', '{"version": "", "misfits": [[1]]}'])
def test_a_damaged_memory_costs_no_answer(advisor_of, damaged):
    advisor = advisor_of(*FEED)
    advisor.dsh_memory.file.write_text(damaged)
    assert len(facts(advisor)) == 3


def test_cards_and_json_show_the_version_its_age_and_the_other_language(advisor_of):
    advisor_of(*FEED, config=CONFIG + "dsh_version = '0.2.1'")
    assert "v2.0.0, 3 days ago" in run("search", "shot").stdout
    chinese = run("show", "shot", "--lang", "zh").stdout
    assert "v2.0.0，3 天前" in chinese
    assert "给窗口截图" in chinese
    hit = json.loads(run("search", "snap", "--all", "--json").stdout)["hits"][0]
    assert (hit["version"], hit["published"], hit["compatible"]) == ("1.0.0", "2026-09-21", False)


def test_a_card_shows_the_release_that_would_be_installed(advisor_of):
    advisor_of(*FEED, config=CONFIG + "dsh_version = '0.1.5'")
    assert "v1.0.0" in run("show", "shot").stdout
    advisor_of(installing("shot@0.9.0", "shot"), *FEED[1:])
    assert "v0.9.0" in run("show", "shot").stdout


def test_a_catalogues_namesake_leaves_a_name_unambiguous(advisor_of):
    advisor = advisor_of(installing("github:ann/extra", "extra"), config=CONFIG)
    assert [plugin.install_target for plugin in advisor.find("extra")] == ["github:ann/extra"]
    assert advisor.search("extra").notices == []
    assert [plugin.unchecked for plugin in advisor.find("npm:extra")] == [True]


FAULTS = {
    "cut short": MARKET[:-30],
    "in format 2": catalogue_bytes(*ENTRIES, format=2),
    "not a catalogue": feed_bytes(*FEED),
    "web page": b"<html>",
    "under half": catalogue_bytes(ENTRIES[2]),
    "over the limit": MARKET + b" " * 100_000,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failing_catalogue_costs_a_notice_and_its_last_copy_goes_on(advisor_of, market, monkeypatch, cause):
    monkeypatch.setattr("indexer.cache.body.MAX_FEED_BYTES", 100_000)
    advisor = advisor_of(*FEED, config=CONFIG)
    market.write_bytes(FAULTS[cause])
    assert not advisor.rebuild().built
    (notice,) = advisor.search("screenshot").notices
    assert cause in notice.en
    assert cause not in notice.zh
    assert facts(advisor)["shot"] == ("2.0.0", None)
    market.write_bytes(catalogue_bytes(catalogued("shot", release("3.0.0")), *ENTRIES[1:]))
    assert advisor.rebuild().built
    assert (facts(advisor)["shot"], advisor.notices()) == (("3.0.0", None), [])


def test_a_catalogue_that_never_came_is_not_waited_for_again(advisor_of, home):
    asked = []
    with serve(lambda request: (asked.append(1), request.reply(404))) as url:
        advisor = advisor_of(*FEED, config=f"catalogs = '{url}/?token=SECRET'")
        (home / "lexicon.tsv").write_text("zorb\t佐布", "utf-8")
        result = advisor.search("screenshot")
    assert (len(result.hits), len(asked)) == (3, 1)
    assert "HTTP 404" in result.notices[0].en
    assert "SECRET" not in str(result.notices) + run("status").stdout


def test_an_unchanged_catalogue_is_not_downloaded_again(advisor_of):
    asked = []

    def respond(request):
        asked.append(request.headers["If-None-Match"])
        request.reply(304) if asked[-1] else request.reply(200, MARKET, ETag='"1"')

    with serve(respond) as url:
        advisor = advisor_of(*FEED, config=f"catalogs = ['{url}']")
        assert not advisor.rebuild().built
    assert (asked, facts(advisor)["shot"]) == ([None, '"1"'], ("2.0.0", None))


def test_a_catalogue_added_to_config_needs_no_feed(advisor_of, home, feed_file):
    advisor = advisor_of(*FEED)
    feed_file.unlink()
    (home / "config.toml").write_text(CONFIG)
    assert facts(advisor)["shot"] == ("2.0.0", None)


def test_a_catalogue_as_the_index_is_unchecked_until_the_gate_is_opened(advisor_of, home, feed_file):
    feed_file.write_bytes(MARKET)
    advisor = advisor_of()
    result = advisor.search("screenshot")
    assert (ids(result), result.held_back) == ([], 2)
    assert "min_verification_level = 0" in result.notices[0].en
    (home / "config.toml").write_text("min_verification_level = 0\nrequire_low_risk = false")
    assert set(facts(advisor)) == {"shot", "extra"}
    feed_file.write_bytes(FAULTS["in format 2"])
    with pytest.raises(AdvisorError, match="format 2"):
        advisor.rebuild()


def test_a_mirror_given_as_source_is_the_only_host_contacted(home, monkeypatch):
    asked = []

    def fetch(source, *_):
        asked.append(source)
        return Download(catalogue_bytes(catalogued("a")) if source in DEFAULT_CATALOGS else feed_bytes(entry("a")))

    monkeypatch.setattr("indexer.cache.copies.fetch", fetch)
    monkeypatch.delenv("PLUGIN_ADVISOR_INDEX_URL")
    with Advisor.open() as advisor:
        advisor.rebuild("https://mirror.example/feed.json")
        (home / "lexicon.tsv").write_text("kiln\t窑炉", "utf-8")  # so that it is rebuilt from the saved feed
        assert advisor.find("a")[0].releases == ()
        assert asked == ["https://mirror.example/feed.json"]
        advisor.rebuild()
        assert advisor.find("a")[0].releases
