"""The benchmark runs, and relevance stays near what docs/benchmarks.md reports."""

import random
from statistics import fmean

import pytest
from click.testing import CliRunner

from benchmarks.queries import SETS, read_judged
from benchmarks.recall import recall
from benchmarks.relevance import Scorecard, answer, judged_plugins, name_success, read_run
from indexer.storage.index import Index
from lexicon.text import is_cjk, words_and_breaks
from ranking.query.reading import read_query
from ranking.weights import Weights
from tests.support import open_on, snapshot

QUESTIONS = read_judged(SETS / "snapshot" / "queries.jsonl")
FRESH = read_judged(SETS / "fresh" / "queries.jsonl")
ANSWERABLE = [question for question in QUESTIONS if question.kind != "none"]


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    with open_on(snapshot(), tmp_path_factory.mktemp("snapshot")) as opened:
        yield opened


def test_it_compares_configs_on_the_starter_list(tmp_path):
    config = tmp_path / "flat.toml"
    config.write_text('[[ranking]]\nstage = "keywords"\nscoring = "flat"')
    result = CliRunner().invoke(recall, [str(config), "--worst", "2", "--changes", "2"], catch_exceptions=False)
    rows = [[cell.strip() for cell in line.split("|")[1:]] for line in result.output.splitlines()]
    default, flat = (next(float(row[1]) for row in rows if row[:1] == [name]) for name in ("default", "flat.toml"))
    assert default > max(flat, 0.77)
    assert "Hurt by flat.toml" in result.output


def test_the_originals_run_scores_as_published():
    card = Scorecard(read_run(SETS / "snapshot" / "original.run"), QUESTIONS)
    assert [round(card.mean(ANSWERABLE, measure), 2) for measure in ("nDCG@10", "Success@3")] == [0.2, 0.3]


def test_the_query_alone(advisor):
    card = Scorecard(answer(advisor, FRESH), FRESH)
    needs, plain, impossible = ([each for each in FRESH if each.kind == kind] for kind in ("need", "plain", "none"))
    assert card.mean(needs) > 0.64
    assert card.mean(plain) > 0.86
    assert card.popular_success(plain, judged_plugins(advisor, FRESH)) > 0.55
    assert card.no_match_rate(impossible) >= 0.9


def test_with_keywords(advisor):
    answerable = [each for each in FRESH if each.kind != "none"]
    assert Scorecard(answer(advisor, answerable, keywords=True), FRESH).mean(answerable) > 0.88


def test_a_strong_hit_usually_does_the_job_and_a_weak_one_does_not(advisor):
    hits = [(hit, each.grades) for each in FRESH if each.grades for hit in advisor.search(each.query).hits]
    strong, weak = (
        fmean(grades.get(hit.plugin.id) == 2 for hit, grades in hits if hit.confidence == confidence)
        for confidence in ("strong", "weak")
    )
    assert strong > 0.72
    assert weak < 0.45


@pytest.mark.parametrize(
    "query", ["weather in Paris", "weather in New York", "weather in Leeds", "北京天气", "绵阳天气"]
)
def test_a_place_does_not_hide_the_subject(advisor, query):
    assert "weather" in advisor.search(query).hits[0].plugin.name


def test_by_name(advisor):
    exact, swapped = name_success(advisor, 500)
    assert exact >= 0.99
    assert swapped >= 0.97


def test_a_phrase_from_a_description_yields_terms_that_find_it(advisor):
    """Queries are not cut by jieba as descriptions are, so the two could disagree."""
    index, chance, missed, tried = Index(advisor.store.folder / advisor.manifest().folder), random.Random(0), [], 0
    for document in range(len(index)):
        words = words_and_breaks(index.plugin(document).description)
        start = chance.randrange(len(words) + 1)
        runs = [word for word in words if is_cjk(word) and len(word) > 3]
        inside = (
            [(run := chance.choice(runs))[chance.randrange(len(run) - 3) :][: chance.randint(3, 8)]] if runs else []
        )
        for phrase in [" ".join(words[start : start + 3]), *inside]:
            terms = [term for need in read_query(phrase, (), index, Weights()).needs for term, _ in need.terms]
            tried += bool(terms)
            if terms and not any(document in index.postings(term).documents for term in terms):
                missed.append(phrase)
    index.close()
    assert tried > 10_000
    assert missed == []
