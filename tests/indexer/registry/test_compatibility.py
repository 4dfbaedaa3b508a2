import itertools
import json
import subprocess

import pytest

from indexer.registry.compatibility import newest_first, satisfies, unmet_requirements, version_key
from tests.dsh.tools import tools_folder

VERSIONS = [
    f"{numbers}{tag}"
    for numbers in ("0.0.0", "0.0.3", "0.1.0", "0.2.0", "0.2.1", "0.2.10", "0.3.0", "1.0.0", "1.2.3", "2.0.0")
    for tag in ("", "-0", "-9", "-10", "-rc", "-rc.2", "-rc.10", "-rc.b", "-alpha.1")
]
PARTIALS = "* x 0 1 0.x 0.0 0.2 1.2 0.2.x 1.X.3 x.2 *.x.3 0.0.3 0.2.1 v1.2.3 0.2.1-rc.2 0.1.0-rc.6 0.0.3-rc".split()
SINGLES = [sign + partial for sign in ("", "=", "<", "<=", ">", ">= ", "~", "~>", "^", "^ ") for partial in PARTIALS]
RANGES = [
    *SINGLES,
    *(f"{low} - {high}" for low, high in itertools.product(PARTIALS, repeat=2)),
    *(f"{a}{joint}{b}" for a, b in itertools.product(SINGLES[::13], SINGLES[::11]) for joint in ("  ", " || ", "||")),
    *(
        "^1.2.3+b",
        "latest",
        "1.2.3.4",
        "01.2.3",
        ">=",
        "^1 ||",
        "^1 || nonsense",
        ">=1,<2",
        "1 -",
        "workspace:^0.2.0",
        "１",
    ),
]
ORACLE = """
const semver = require(process.argv[1])
const { versions, ranges } = JSON.parse(require('fs').readFileSync(0))
const fits = ranges.map((range) => versions.filter((v) => semver.satisfies(v, range, { includePrerelease: true })))
console.log(JSON.stringify({ fits, order: semver.rsort(versions) }))
"""


def test_ranges_and_order_agree_with_node_semver():
    command = [tools_folder() / "node/bin/node", "--eval", ORACLE, tools_folder() / "semver/node_modules/semver"]
    question = json.dumps({"versions": VERSIONS, "ranges": RANGES})
    expected = json.loads(subprocess.check_output(command, input=question, text=True))
    assert newest_first(VERSIONS) == expected["order"]
    for range_, fits in zip(RANGES, expected["fits"], strict=True):
        assert [version for version in VERSIONS if satisfies(version, range_)] == fits, range_


def test_the_answers_seen_from_dsh_itself():
    fitting = ["^0.2.0", "0.2.x", "*", "<0.2.1", "0.2.1 - 0.2.4"]
    ranges = [*fitting, "^0.2.1", "~0.2.1", ">=0.2.1", "^0.1.0", "", " "]
    assert [range_ for range_ in ranges if satisfies("0.2.1-rc.2", range_)] == fitting


@pytest.mark.parametrize(
    ("manifest", "unmet"),
    [
        ({}, {}),
        ({"engines": ["node"], "peerDependencies": None}, {}),
        ({"engines": {"dsh": ">=7"}}, {"engines.dsh": ">=7"}),
        ({"engines": {"dsh": "*"}, "peerDependencies": {"@deepseek-ai/dsh": "^7"}}, {}),
        ({"peerDependencies": {"@deepseek-ai/dsh-llm": "^7", "@deepseek-ai/dsh": "*"}}, {"@deepseek-ai/dsh-llm": "^7"}),
        ({"peerDependencies": {"@deepseek-ai/cordis": "^7", "@deepseek-ai/dsh-llm": "workspace:^"}}, {}),
    ],
)
def test_engines_decide_else_the_peers_on_dsh(manifest, unmet):
    assert unmet_requirements(manifest, "0.2.1-rc.2") == unmet


def test_what_is_not_a_version_has_no_place():
    assert [version_key(text) for text in ("1.2", "latest", "1.2.3-", "9" * 5000 + ".0.0")] == [None] * 4
    assert newest_first(["1.9.0", "next", "1.10.0"]) == ["1.10.0", "1.9.0"]
