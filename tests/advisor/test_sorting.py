import pytest

from advisor import AdvisorError
from tests.support import catalogue_bytes, catalogued, entry, ids, release


@pytest.fixture
def advisor(advisor_of, home):
    dates = {"small": 1_790_000_000, "big": 1_780_000_000, "famous": 1_795_000_000}
    entries = (catalogued(name, release("1.0.0", published=date)) for name, date in dates.items())
    (home / "catalogue.json").write_bytes(catalogue_bytes(*entries))
    return advisor_of(
        entry("undated", "Weather forecast for your city", stars=5),
        entry("small", "Shows the weather forecast", stars=2),
        entry("big", "The weather forecast in a sidebar", stars=50),
        entry("famous", "A forecast of your token bill, with charts, budgets and exports", stars=9000),
        *(entry(f"clock-{number}", "A clock") for number in range(30)),
        config="catalogs = ['catalogue.json']",
    )


def test_only_the_good_matches_are_ordered(advisor):
    assert ids(advisor.search("weather forecast", sort="stars")) == ["big", "undated", "small"]
    assert ids(advisor.search("weather forecast", sort="newest")) == ["small", "big", "undated"]
    assert ids(advisor.search("weather forecast", 1, sort="newest")) == ["small"]


def test_an_empty_query_orders_everything(advisor):
    assert ids(advisor.search("", 3, sort="newest")) == ["famous", "small", "big"]
    assert ids(advisor.search("", 1, exclude="token", sort="newest")) == ["small"]


def test_unknown_dates_and_orders_are_explained(advisor):
    assert "No release date" in advisor.search("clock", sort="newest").notices[0].en
    with pytest.raises(AdvisorError, match="stars or newest"):
        advisor.search(sort="oldest")


def test_with_no_dates_an_empty_query_is_said_to_be_in_order_of_stars(advisor_of):
    result = advisor_of(entry("small", stars=1), entry("big", stars=9)).search(sort="newest")
    assert (ids(result), result.order) == (["big", "small"], "stars")


def test_the_newest_are_found_behind_many_that_are_gated_left_out_or_shown_older(advisor_of, home):
    def catalogue_entry(number):
        latest = release("2.0.0", ">=9" if number >= 100 else None, 1_790_000_000 + number)
        return catalogued(f"plugin-{number}", latest, release("1.0.0", published=1_700_000_000))

    (home / "catalogue.json").write_bytes(catalogue_bytes(*map(catalogue_entry, range(400))))
    odd = {99: {"security": {"status": "failed"}}, 98: {"description": "For Slack"}}
    entries = (entry(f"plugin-{number}", stars=400 - number) | odd.get(number, {}) for number in range(400))
    advisor = advisor_of(*entries, config="catalogs = ['catalogue.json']")
    result = advisor.search("", 2, exclude="slack", sort="newest", dsh_version="0.2.0")
    assert ids(result) == ["plugin-97", "plugin-96"]
    assert [hit.plugin.id for hit in result.withheld] == ["plugin-99"]
    assert ids(advisor.search("", 2, sort="newest")) == ["plugin-399", "plugin-398"]
