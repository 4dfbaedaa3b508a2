import json
import re

import pytest

from lexicon.message import AdvisorError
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
        assert [stage for stage, _ in hit.explanation] == [step.name for step in advisor.settings.ranking.steps]
        assert sum(added for _, added in hit.explanation) == pytest.approx(hit.score)


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        (stages('stage = "magic"'), "unknown stage 'magic'.*keywords.*stars"),
        (stages('stage = "keywords"\nnmae = 1'), "unknown option 'nmae'.*name, topics"),
        (stages('stage = "keywords"\nscoring = "tfidf"'), "bm25, flat"),
        (stages('stage = "keywords"\nname = -1'), "must be from 0"),
        (stages('stage = "keywords"\nname = "3"'), "must be a number"),
        (stages('stage = "absent:Stage"'), "can't load"),
        (stages('stage = "os:getcwd"'), "not a stage"),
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
