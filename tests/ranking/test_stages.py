"""What each scoring stage is for, shown by switching it off."""

import pytest

from indexer.storage.index import Index
from ranking.query.reading import read_query
from ranking.stage import Ranking
from ranking.stages.keywords import Keywords
from ranking.weights import Weights
from tests.support import entry, ids

THEME = entry("midnight", "A deep blue palette and skin for the interface, in dark mode.")
BUBBLE = entry("bubble", "Dark mode balance bubble: account credit, spending and billing.")


def off(stage):
    return f"[stages.{stage}]\nenabled = false"


def added(advisor, query, stage):
    return {hit.plugin.id: dict(hit.explanation)[stage] for hit in advisor.search(query, explain=True).hits}


def test_related_prefers_the_subject_to_a_passing_mention(advisor_of):
    assert ids(advisor_of(THEME, BUBBLE).search("dark mode")) == ["midnight", "bubble"]
    assert ids(advisor_of(config=off("related")).search("dark mode")) == ["bubble", "midnight"]


def test_a_word_that_the_model_never_saw_counts_in_full(advisor_of, home):
    (home / "lexicon.tsv").write_text("glimfrost\t霜岚匣\n", "utf-8")
    boards = [entry(f"board{number}", f"A dashboard with {number} charts.") for number in range(2, 9)]
    advisor = advisor_of(*boards, entry("odd", "Connects to Glimfrost."), entry("other", "Connects to Zorblat."))
    for query, first in ("霜岚匣 dashboard", "odd"), ("zorblat dashboard", "other"):
        assert ids(advisor.search(query))[0] == first
    assert advisor.search("霜岚匣").hits[0].confidence == "strong"


def test_stars_decide_among_plugins_that_do_the_job(advisor_of):
    plain, used = (
        entry("terminal-panel", "A terminal panel for the web UI, too."),
        entry("used", "A terminal panel for the web UI.", stars=900),
    )
    bundle = entry("bundle", "Themes, pets, notes, timers, a calendar, music, games and a terminal.", stars=90_000)
    assert ids(advisor_of(plain, used, bundle).search("terminal panel")) == ["used", "terminal-panel", "bundle"]
    assert ids(advisor_of(config="[stages.quality]\nstars = 0").search("terminal panel"))[0] == "terminal-panel"


def test_quality_prefers_a_plugin_that_says_what_it_does(advisor_of):
    advisor = advisor_of(
        entry("ocr-a", "OCR."), entry("ocr-b", "OCR: reads the text in scanned pages, photos and screenshots.")
    )
    gains = added(advisor, "ocr", "quality")
    assert gains["ocr-b"] > gains["ocr-a"] > 0


def test_a_popular_match_is_scored_however_many_others_match_better(advisor_of):
    crowd = [
        entry(f"terminal-panel-{number}", f"A terminal panel for the web UI, take {number}.") for number in range(300)
    ]
    advisor = advisor_of(*crowd, entry("used", "Tabs, splits and colours for a console.", stars=900))
    index = Index(advisor.store.folder / advisor.manifest().folder)
    start = Ranking(index, read_query("terminal panel", (), index, Weights()), 5, b"\1" * len(index))
    assert [300 in Keywords(cutoff=0, famous=count).apply(start).scores for count in (1, 0)] == [True, False]
    index.close()


def test_a_well_known_plugin_that_does_the_job_gets_the_third_place(advisor_of):
    crowd = [entry(f"terminal-panel-{name}", f"A terminal panel for the web UI, in {name}.") for name in "abcdef"]
    used = entry("used", "Tabs and splits, in a terminal panel for the web UI.", stars=50)
    assert ids(advisor_of(*crowd, used).search("terminal panel")).index("used") == 2
    assert "used" not in ids(advisor_of(config="[stages.quality]\nseat = 1").search("terminal panel", 3))


def test_feedback_raises_what_resembles_the_leaders(advisor_of):
    themes = [THEME, entry("dusk", "Dark mode theme, purple colours."), entry("coal", "A black skin for dark mode.")]
    gains = added(advisor_of(*themes, BUBBLE, config="[stages.feedback]"), "dark mode", "feedback")
    assert min(gains, key=gains.get) == "bubble"


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("reader", "Reads the text in a screenshot with OCR. OCR OCR OCR screenshot screenshot text text."),
        ("reader-best-free-ocr-screenshot-text-image-recognition-tool", "Reads the text in a screenshot with OCR."),
        ("reader-ocr-ocr-screenshot-screenshot", "Reads the text in a screenshot with OCR."),
        ("reader", "截图识别，截图识别工具，截图识别助手，截图识别神器，screenshot OCR"),
        ("reader-ocr-ocr-ocr-screenshot-screenshot-ocr", "Reads the text in a screenshot with OCR."),
    ],
)
def test_repeating_a_word_or_stuffing_a_name_buys_nothing(advisor_of, name, description):
    honest = entry("reader", "Reads the text in a screenshot with OCR.", id="honest")
    advisor = advisor_of(
        honest, entry(name, description, id="stuffed", install="dsh plugin add stuffed"), config=off("copies")
    )
    scores = {hit.plugin.id: hit.score for hit in advisor.search("screenshot ocr").hits}
    assert scores["stuffed"] <= scores["honest"]


def test_a_near_miss_is_weak_and_says_what_it_lacks(advisor_of):
    advisor = advisor_of(THEME, entry("pdf", "Reads PDF files: text, tables and page ranges, for the agent."))
    (near,), (good,) = advisor.search("encrypting pdf files").hits, advisor.search("read pdf files").hits
    assert (near.confidence, near.lacks, good.confidence, good.lacks) == ("weak", ("encrypting",), "strong", ())
