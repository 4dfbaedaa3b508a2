import json

import pytest

from advisor import AdvisorError
from advisor.host.plan.change import Pinned
from advisor.host.plan.origin import check_replaces_only_itself, foreign_repository
from advisor.host.profile import Profile
from indexer.registry.plugin import Plugin
from tests.advisor.host.fake_dsh import write_profile


@pytest.mark.parametrize(
    ("repository", "is_foreign"),
    [
        (None, False),
        (["odd"], True),
        ("Ann/Notes", False),
        ({"url": "git+ssh://git@github.com/ann/monorepo.git", "directory": "notes"}, False),
        ("https://gitee.com/ann/notes", False),
        ("https://github.com/former/notes", False),
        ("github:mallory/ann", True),
        ({"url": "https://gitlab.com/mallory/notes"}, True),
    ],
)
def test_an_npm_package_must_not_say_that_it_is_anothers(repository, is_foreign):
    listed = Plugin("notes", "notes", repository="ann/notes", install_target="notes", former_names=("@former/notes",))
    assert bool(foreign_repository(Pinned("notes@1.0.0", "notes", {"repository": repository}), [listed])) == is_foreign


@pytest.mark.parametrize(
    ("spec", "package", "installed", "refusal"),
    [
        ("notes@2.0.0", "notes", {"notes": "^1.0.0"}, None),
        ("notes@2.0.0", "notes", {"notes": "github:Ann/notes#v1"}, None),
        ("github:ann/notes#abc", "notes", {"notes": "1.0.0"}, None),
        ("notes@2.0.0", "notes", {"sibling-in-the-monorepo": "1.0.0"}, None),
        ("github:fork/notes#abc", "notes", {"notes": "1.0.0"}, "would replace it"),
        ("notes@2.0.0", "notes", {"notes": "github:fork/notes"}, "would replace it"),
        ("notes@2.0.0", "notes", {"notes": "link:../my-work"}, "would replace it"),
        ("notes@2.0.0", "notes", {"notes": "npm:other@1"}, "would replace it"),
        ("notes@2.0.0", "notes", {"alias": "npm:notes@1"}, "would load both"),
        ("notes@2.0.0", "notes", {"from-git": "github:ann/notes"}, "would load both"),
        ("github:ann/notes#abc", "renamed", {"notes": "github:ann/notes#v1"}, "would load both"),
    ],
)
def test_a_package_replaces_only_itself_and_is_there_once(spec, package, installed, refusal):
    """All of them name ann/notes as their repository, as a fork does."""
    manifest = {"repository": "ann/notes"}
    write_profile(**installed)
    for name in installed:
        Profile().folder_of(name).mkdir(parents=True)
        (Profile().folder_of(name) / "package.json").write_text(json.dumps(manifest))
    try:
        check_replaces_only_itself(Pinned(spec, package, manifest, spec.partition("#")[2]), [], Profile())
        said = None
    except AdvisorError as error:
        said = str(error)
    assert said is None if refusal is None else refusal in said
