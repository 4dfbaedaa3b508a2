import json

import pytest

from advisor.host.profile import Profile, installed_check
from indexer.registry.plugin import Plugin
from tests.advisor.host.fake_dsh import write_profile
from tests.support import entry, run


@pytest.mark.parametrize(
    ("target", "name", "spec", "is_same"),
    [
        ("@demo/ocr@2.0.0", "@demo/ocr", "^1.0.0", True),
        ("ocr", "ocr", "github:someone/else", False),
        ("ocr", "ocr", "npm:other@1", False),
        ("github:Demo/ocr", "any", "github:demo/ocr#v2", True),
        ("github:demo/ocr#main", "any", "git+ssh://git@github.com/demo/ocr.git#main", True),
        ("github:demo/ocr", "ocr", "^1.0.0", False),
        ("github:demo/ocr", "any", "github:demo/ocr-two", False),
        ("github:demo/kit#path:a", "any", "git+https://github.com/demo/kit.git#dev&path:/a", True),
        ("github:demo/kit#path:a", "any", "github:demo/kit#path:b", False),
        ("github:demo/kit", "any", "github:demo/kit#path:b", False),
    ],
)
def test_a_dependency_is_matched_by_its_source(target, name, spec, is_same):
    write_profile(**{name: spec})
    assert installed_check()(Plugin("id", "name", install_target=target)) == is_same


def test_the_default_is_the_running_profile_else_web(monkeypatch):
    assert Profile().name == "web"
    monkeypatch.setenv("ADVISOR_PROFILE_URL", "file:///C:/Users/a%20b/.dsh/profiles/%E5%B7%A5%E4%BD%9C/")
    assert Profile().name == "工作"


def test_a_search_marks_only_what_dsh_loads(advisor_of):
    advisor_of(entry("whole", stars=2), entry("half"))
    write_profile(bundles=["whole"], whole="1", half="1")
    assert [hit["installed"] for hit in json.loads(run("search", "--json").stdout)["hits"]] == [True, False]
    assert run("search").stdout.count("[installed]") == 1


@pytest.mark.parametrize("damage", ["{", "[]", '{"dependencies": 3}', '{"dsh": null}'])
def test_a_damaged_profile_costs_a_search_only_its_marks(advisor_of, damage):
    advisor_of(entry("ocr"))
    write_profile().write_text(damage)
    assert run("search").returncode == 0
    assert "Repair or restore" in run("install", "ocr", "--yes").stderr


def test_the_marks_bring_no_heavy_imports(advisor_of):
    advisor_of(entry("ocr"))
    write_profile(ocr="1")
    done = run("search", "ocr", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "advisor.host.profile" in imported
    assert not imported & {"subprocess", "ruamel.yaml", "mcp", "httpx", "filelock", "psutil"}
