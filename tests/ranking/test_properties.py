"""What holds for any query, on a random registry."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyroaring import BitMap

from advisor import Advisor, AdvisorError
from indexer.analysis.frequencies import frequency
from indexer.storage.index import Index
from ranking import shortlist
from ranking.query.reading import read_query
from ranking.stage import Ranking
from ranking.stages.keywords import Keywords
from ranking.weights import Weights
from tests.support import entry, ids, open_on

WORDS = "ocr screenshot 截图 终端 terminal memory 记忆 pdf kiln 会话管理 念出来 飞书 c++ the 的 , 数据库".split()
FAULTS = [
    {"security": {"status": "audited", "riskLevel": "high"}},
    {"security": {"status": "pending", "riskLevel": "low"}},
    {"security": None},
    {"verification": {"level": 4}},
    {"verification": {"level": 9}},
    {"kind": "ecosystem-plugin"},
    {"repoHealth": {"status": "deleted"}},
    {"repoHealth": {"status": "hijacked"}},
    {"install": "dsh plugin --profile web add @deepseek-ai/dsh-base"},
    {"install": None},
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=HealthCheck)
phrases = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
any_text = st.one_of(
    phrases,
    st.text(st.characters(exclude_categories=())),
    st.lists(st.sampled_from([*WORDS, *"-/@'.#|=\0", "dsh-", "bad1", "'s", "yy", "ß", "ー"])).map("".join),
)


def random_entries():
    chance = random.Random(0)
    for number in range(300):
        fault = chance.choice(FAULTS) if number % 3 == 1 else {}
        description = " ".join(chance.choices(WORDS, k=chance.randrange(12)))
        fields = {"name": "-".join(chance.sample(WORDS, 2)), "topics": chance.sample(WORDS, 1), "stars": number % 7}
        yield entry(f"{'bad' if fault else 'good'}{number}", description) | fields | fault


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    with open_on(list(random_entries()), tmp_path_factory.mktemp("properties")) as opened:
        yield opened


@pytest.fixture(scope="module")
def index(advisor):
    opened = Index(advisor.store.folder / advisor.manifest().folder)
    yield opened
    opened.close()


def reference_scores(query, weights, cutoff, index):
    """BM25F the plain way: every document, every need, no cache and no pruning."""
    totals = [0.0] * len(index)
    for need in query.needs:
        best = [0.0] * len(index)
        for term, worth in need.terms:
            frequencies = [0.0] * len(index)
            postings = index.postings(term)
            for document, code in zip(postings.documents, postings.codes, strict=True):
                frequencies[document] = frequency(code, weights)
            saturated = [worth * each / (each + Weights().saturation) for each in frequencies]
            best = list(map(max, best, saturated, strict=True))
        totals = [total + need.weight * score for total, score in zip(totals, best, strict=True)]
    floor = cutoff * max(totals)
    return {document: total for document, total in enumerate(totals) if total and total >= floor}


@seeded
@given(phrases, st.lists(phrases, max_size=2), st.tuples(*[st.sampled_from([0, 0.25, 1, 3])] * 3), st.floats(0, 0.95))
def test_scores_equal_a_plain_reference(index, text, keywords, weights, cutoff):
    query = read_query(text, tuple(keywords), index, Weights())
    start = Ranking(index, query, len(index), b"\1" * len(index))
    scores = Keywords("bm25", *weights, cutoff).apply(start).scores
    assert scores == pytest.approx(reference_scores(query, weights, cutoff, index))


@seeded
@given(any_text, st.lists(any_text, max_size=2))
def test_any_query_is_answered_without_a_gated_plugin(advisor, text, keywords):
    result = advisor.search(text, 50, keywords, explain=True)
    assert all(name.startswith("good") for name in ids(result))
    assert [hit.score for hit in result.hits] == sorted((hit.score for hit in result.hits), reverse=True)


@seeded
@given(phrases)
def test_a_fresh_advisor_gives_the_same_answer(advisor, text):
    with Advisor(advisor.settings, advisor.paths) as fresh:
        assert fresh.search(text, 20).hits == advisor.search(text, 20).hits


@seeded
@given(
    st.lists(st.tuples(st.integers(-2, 3), st.sets(st.integers(0, 40)))),
    st.sets(st.integers(0, 40)),
    st.integers(0, 45),
)
def test_the_shortlist_has_the_highest_rough_totals(steps, among, count):
    digits = shortlist.add_up((power, BitMap(documents)) for power, documents in steps)
    plainly = sorted(among, key=lambda each: (-sum(2**power for power, held in steps if each in held), -each))
    assert set(shortlist.best(digits, BitMap(among), count, lambda each: each)) == set(plainly[:count])


@pytest.mark.parametrize("word", ["kiln", "终端", ""])
def test_held_back_is_what_lifting_the_gate_adds(advisor, word):
    gated, lifted = advisor.search(word, 1000), advisor.search(word, 1000, include_all=True)
    assert 0 < gated.held_back == len(lifted.hits) - len(gated.hits) == advisor.search(word, 1).held_back


def test_only_what_would_have_been_shown_is_named_as_withheld(advisor_of):
    entries = [
        entry("kiln", "A kiln.", **FAULTS[0]),
        entry("pots", "A kiln."),
        entry("far", "Pots, glazes, clay, a kiln", **FAULTS[0]),
    ]
    advisor = advisor_of(*entries)
    assert [[hit.plugin.id for hit in advisor.search("a kiln", limit).withheld] for limit in (2, 3)] == [
        ["kiln"],
        ["kiln", "far"],
    ]


def test_the_gate_comes_before_the_limit(advisor_of):
    risky = [entry(f"kiln-{number}", "kiln", **FAULTS[0]) for number in range(300)]
    result = advisor_of(*risky, entry("pots", "Pots, glazes and a kiln")).search("kiln", 1)
    assert (ids(result), result.held_back) == (["pots"], 300)


def test_the_gate_has_settings(advisor_of):
    entries = [entry(f"p{number}", "kiln", **fault) for number, fault in enumerate(FAULTS)]
    assert ids(advisor_of(*entries, config="min_verification_level = 4").search("kiln")) == ["p3"]
    lenient = advisor_of(config="min_verification_level = 0\nrequire_low_risk = false")
    assert sorted(ids(lenient.search("kiln", 20))) == ["p0", "p1", "p2", "p3", "p4"]


def test_a_query_has_a_limit(advisor):
    assert advisor.search("终端 ocr" * 666).hits
    with pytest.raises(AdvisorError, match="4,000"):
        advisor.search("x" * 4001)


def test_the_gate_gives_a_reason_exactly_when_it_withholds(advisor):
    hits = advisor.search("", 1000, include_all=True).hits
    assert {hit.plugin.id for hit in hits if not hit.objections} == set(ids(advisor.search("", 1000)))


def test_entries_with_one_target_share_the_worst_verdict(advisor_of):
    result = advisor_of(entry("kiln"), entry("kiln", id="kiln-2", **FAULTS[0])).search("kiln")
    assert (result.hits, result.held_back) == ([], 2)
