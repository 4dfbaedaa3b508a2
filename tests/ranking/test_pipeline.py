import json
import pkgutil
import re

import pytest

from lexicon.message import AdvisorError
from ranking.stages.keywords import Keywords
from ranking.stages.quality import Quality
from ranking.weights import Weights
from tests.support import ROOT, entry, ids, run

PLACES = [
    entry("third", "A kiln."),
    entry("second", "Pots.", topics=["kiln"]),
    entry("kiln-first", "Pots."),
    entry("risky", "A kiln.", security={"status": "audited", "riskLevel": "high"}),
]


def stages(*tables):
    return "".join(f"[[ranking]]\n{table}\n" for table in tables)


def flat(name=3, topics=2, description=1):
    return f'stage = "keywords"\nscoring = "flat"\nname = {name}\ntopics = {topics}\ndescription = {description}'


def test_flat_scoring_is_the_originals_rule(advisor_of):
    result = advisor_of(*PLACES, config=stages(flat())).search("kiln")
    assert [(hit.plugin.id, hit.score) for hit in result.hits] == [("kiln-first", 3), ("second", 2), ("third", 1)]


def test_changing_a_weight_needs_no_rebuild(advisor_of):
    folder = advisor_of(*PLACES, config=stages(flat())).manifest().folder
    changed = advisor_of(config=stages(flat(name=1, topics=0, description=5)))
    assert ids(changed.search("kiln")) == ["third", "kiln-first"]
    assert changed.manifest().folder == folder


def test_stars_break_ties_and_nothing_more(advisor_of):
    entries = [entry("a", "kiln"), entry("b", "kiln", stars=2), entry("c", "kiln", stars=10**9), entry("kiln-d")]
    assert ids(advisor_of(*entries, config=stages(flat())).search("kiln")) == ["kiln-d", "a", "b", "c"]
    assert ids(advisor_of(config=stages(flat(), 'stage = "stars"')).search("kiln")) == ["kiln-d", "c", "b", "a"]


def test_a_tie_is_not_cut_at_the_depth(advisor_of):
    entries = [entry(f"p{number}", "kiln", stars=number) for number in range(200)]
    assert ids(advisor_of(*entries, config=stages(flat(), 'stage = "stars"')).search("kiln", 1)) == ["p199"]


def test_fuzzy_is_optional_and_works_after_keywords(advisor_of):
    assert ids(advisor_of(entry("a", "pottery"), config=stages(flat())).search("potery")) == []
    assert ids(advisor_of(config=stages(flat(), 'stage = "fuzzy"')).search("potery")) == ["a"]


def test_explanations_add_up_to_the_score(advisor_of):
    advisor = advisor_of(*PLACES)
    hits = advisor.search("kiln", explain=True).hits
    assert hits
    for hit in hits:
        assert [stage for stage, _ in hit.explanation] == [
            step.name for step in advisor.settings.ranking.pipeline.steps
        ]
        assert sum(added for _, added in hit.explanation) == pytest.approx(hit.score)


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        (stages('stage = "keywords"\nnmae = 1'), "unknown option 'nmae'.*name, topics"),
        (stages('stage = "keywords"\nscoring = "tfidf"'), "bm25, flat"),
        (stages('stage = "keywords"\nname = -1'), "must be from 0"),
        (stages('stage = "keywords"\nname = "3"'), "must be a number"),
        ("[stages.keywords]\nnmae = 1", "unknown option 'nmae'"),
        ("[stages.keywords]\nenabled = false", "no stage in it finds matches"),
        ("[stages.fuzzy]\nenabled = 'no'", "true or false"),
        ("[[stages.fuzzy]]\nenabled = false", "single brackets"),
        ("[weights]\nvage = 1", "unknown option 'vage'"),
        ("[weights]\nsaturation = 0", "must be from"),
        (stages('stage = "stars"'), "no stage in it finds matches"),
        (stages("name = 1"), "needs stage"),
        ('[ranking]\nstage = "stars"', "double brackets"),
    ],
)
def test_bad_config_names_the_cause(advisor_of, config, complaint):
    with pytest.raises(AdvisorError, match=f"config.toml.*{complaint}"):
        advisor_of(config=config)


@pytest.fixture
def outside_package(tmp_path, monkeypatch):
    """The example from the docs, installed with an entry point, and two stages that misbehave."""
    site = tmp_path / "site"
    info = site / "my_stages-1.dist-info"
    info.mkdir(parents=True)
    example = re.search("```python\n(.*?)```", (ROOT / "docs" / "ranking.md").read_text("utf-8"), re.DOTALL)[1]
    (site / "my_stages.py").write_text(example)
    (site / "unruly.py").write_text(
        "class Smuggler:\n    def apply(self, ranking): return ranking.with_scores({0: 1.0, 3: 9.0})\n"
        "class Broken:\n    def apply(self, ranking): return 1 / 0\n"
        "class Last:\n    phase = 'retrieve'\n"
        "    def apply(self, ranking): return ranking.with_added({len(ranking.index) - 1: 0.5})\n"
        "class Second:\n    def apply(self, ranking): return ranking.with_added({1: 0.5})\n"
        "class Unstarred:\n    phase = 'filter'\n    def apply(self, r):\n"
        "        return r.with_scores({d: s for d, s in r.scores.items() if not r.index.stars[d]})\n"
        "class Counter:\n    phase = 'retrieve'\n    seen = []\n"
        "    def apply(self, ranking): self.seen.append(ranking.query.text); return ranking\n"
        "class Rewriter:\n    def apply(self, r): return r.changed(query=r.query._replace(needs=()))\n"
    )
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-stages\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[plugin_advisor.stages]\nprefer_topic = my_stages:PreferTopic\n")
    monkeypatch.syspath_prepend(site)
    return site


@pytest.mark.parametrize("name", ["prefer_topic", "my_stages:PreferTopic"])
def test_another_package_adds_a_stage(advisor_of, outside_package, name):
    advisor_of(*PLACES, config=stages(flat(), f'stage = "{name}"\ntopic = "kiln"\nboost = 2'))
    output = run("search", "kiln", "--json", env={"PYTHONPATH": str(outside_package)}, cwd=ROOT).stdout
    assert [hit["id"] for hit in json.loads(output)["hits"]] == ["second", "kiln-first", "third"]


def test_no_stage_gets_a_plugin_past_the_gate(advisor_of, outside_package):
    assert ids(advisor_of(*PLACES, config=stages('stage = "unruly:Smuggler"')).search("kiln")) == ["third"]


def test_a_failing_stage_is_named(advisor_of, outside_package):
    with pytest.raises(AdvisorError, match="'unruly:Broken' failed"):
        advisor_of(*PLACES, config=stages('stage = "unruly:Broken"')).search("kiln")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("magic", "unknown stage 'magic'.*keywords.*stars"), ("absent:Stage", "can't load"), ("os:getcwd", "not a stage")],
)
def test_a_stage_that_cannot_be_loaded_stops_only_a_search(advisor_of, name, complaint):
    advisor = advisor_of(*PLACES, config=stages(flat(), f'stage = "{name}"'))
    with pytest.raises(AdvisorError, match=complaint):
        advisor.search("kiln")
    assert [run(*command).returncode for command in (["status"], ["config"], ["show", "third"])] == [0, 0, 0]
    assert "stage" not in run("remove", "third").stderr


def test_a_correction_does_not_run_a_retriever_twice(advisor_of, outside_package):
    advisor = advisor_of(entry("a", "pottery"), config=stages('stage = "unruly:Counter"', flat(), 'stage = "fuzzy"'))
    assert ids(advisor.search("potery")) == ["a"]
    assert pkgutil.resolve_name("unruly:Counter").seen == ["pottery"]


@pytest.mark.parametrize("description", ["Nothing alike.", "Fold code."])
@pytest.mark.parametrize(
    "config", ['[stages."unruly:Last"]', stages('stage = "unruly:Second"', 'stage = "keywords"', 'stage = "coverage"')]
)
def test_coverage_keeps_what_another_retriever_found(advisor_of, outside_package, description, config):
    advisor = advisor_of(entry("a", "Fold text."), entry("b", description), config=config)
    assert ids(advisor.search("fold my socks and iron the shirts")) == ["b"]


@pytest.mark.parametrize("query", ["kiln", ""])
def test_a_filter_reaches_past_the_depth(advisor_of, outside_package, query):
    entries = [*(entry(f"kiln-{number}", "A kiln.") for number in range(500)), entry("z", "Pots, a kiln", stars=0)]
    assert ids(advisor_of(*entries, config='[stages."unruly:Unstarred"]').search(query)) == ["z"]


def test_an_empty_query_runs_the_stages(advisor_of, outside_package):
    config = stages(flat(), 'stage = "prefer_topic"\ntopic = "kiln"')
    assert ids(advisor_of(*PLACES, config=config).search(""))[0] == "second"


def test_a_query_is_rewritten_only_before_retrieval(advisor_of, outside_package):
    assert ids(advisor_of(*PLACES, config=stages('stage = "unruly:Rewriter"', flat())).search("kiln")) == []
    with pytest.raises(AdvisorError, match="List it first"):
        advisor_of(config=stages(flat(), 'stage = "unruly:Rewriter"')).search("kiln")


def test_one_stage_is_changed_and_the_rest_follow_the_defaults(advisor_of):
    default = advisor_of(*PLACES).settings.ranking.pipeline.steps
    changed = advisor_of(config="[stages.keywords]\nname = 2.0\n[stages.fuzzy]\nenabled = false").settings.ranking
    assert [step.name for step in changed.pipeline.steps] == [step.name for step in default if step.name != "fuzzy"]
    assert {Keywords(name=2.0), Quality()} < {step.stage for step in changed.pipeline.steps}


def test_a_weight_is_set_in_config(advisor_of):
    usual = advisor_of(*PLACES).search("终端").query.needs[0].weight
    halved = advisor_of(config=f"[weights]\nchinese = {Weights().chinese / 2}")
    assert halved.search("终端").query.needs[0].weight == pytest.approx(usual / 2)
