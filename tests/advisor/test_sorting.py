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
