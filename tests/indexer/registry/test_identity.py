import pytest

from indexer.registry.identity import identity_of, identity_of_dependency, identity_of_listed
from indexer.registry.targets import is_target
from tests.support import entry


@pytest.mark.parametrize(
    ("identity", "spellings"),
    [
        ("npm:tool", ["tool", "Tool", "tool@1.2.3", "tool@latest", "npm:tool@^1"]),
        ("npm:@ann/tool", ["@ann/tool", "@Ann/tool@next"]),
        (
            "github:ann/tool",
            [
                "github:Ann/Tool",
                "github:ann/tool.git",
                "github:ann/tool#v1",
                "github:ann/tool#main&path:/",
                "https://www.GitHub.com/ann/tool/",
                "github.com/ann/tool?tab=readme",
            ],
        ),
        ("github:ann/all#path:a/b", ["github:ann/all#path:a/b", "github:ann/all#v2&path:/A/./b/"]),
        (
            None,
            ["", "./folder", "tool.tgz", "https://github.com.example/ann/tool", "https://example.org/github.com/a/b"],
        ),
    ],
)
def test_every_spelling_has_one_identity(identity, spellings):
    assert {identity_of(spelling) for spelling in spellings} == {identity}
    assert all(identity_of_listed(spelling) == identity for spelling in spellings if is_target(spelling))
    assert identity is None or identity_of(identity) == identity


@pytest.mark.parametrize(
    ("identity", "specs"),
    [
        ("npm:tool", ["1.2.3", "^1.0.0", ">=1 <2", "latest", "*", "", "npm:^1.0.0", "npm:1.2.3"]),
        ("npm:@ann/other", ["npm:@ann/other", "npm:@ann/other@>=1 <2"]),
        (
            "github:ann/repo",
            [
                "ann/repo#main",
                "github:Ann/repo#semver:^1",
                "git+https://github.com/ann/repo.git#0123abc",
                "git+https://token:x-oauth-basic@github.com/ann/repo.git",
                "git+ssh://git@github.com:22/ann/repo.git",
                "git@github.com:ann/repo.git",
                "https://codeload.github.com/ann/repo/tar.gz/0123abc",
            ],
        ),
        ("github:ann/repo#path:sub", ["github:ann/repo#path:/sub&0123abc", "git://github.com/ann/repo#a&path:sub"]),
        (None, ["file:../tool", "link:/github/tool", "../tool", "workspace:*", "gitlab:ann/repo", "tool.tgz"]),
    ],
)
def test_a_dependency_stands_for_the_code_that_its_spec_names(identity, specs):
    assert {identity_of_dependency("tool", spec) for spec in specs} == {identity}


def test_an_entry_that_is_only_named_like_an_identity_is_not_listed_under_it(advisor_of):
    add = "dsh plugin --profile web add "
    advisor = advisor_of(
        entry("real", install=add + "github:Ann/Tool#v1"), entry("mimic") | {"name": "github:ann/tool"}
    )
    assert [plugin.id for plugin in advisor.listed(identity_of("github:ann/tool#v2"))] == ["real"]
