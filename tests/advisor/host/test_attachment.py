import json
import os
import stat
import sys

import pytest

from advisor import AdvisorError
from advisor.host.approvals import consent_folder
from advisor.host.attachment import BACKUP_SUFFIX, attach, detach, patch_file
from advisor.host.patch_text import inserted_rows
from advisor.host.routes import describe_routes
from advisor.host.yaml_nodes import text_at
from tests.support import run

USERS = """# 我的配置
- id: theme  # dark
  config: &shared
    home: !!js dshHomePath('x')

- insert:
    - id: mine
      name: 'my-plugin'
      config: *shared
# the end
"""
OURS = ["plugin-advisor-gate", "plugin-advisor-mcp"]


@pytest.fixture
def patch():
    patch_file().parent.mkdir()
    return patch_file()


def row_ids():
    return [text_at(row, "id") for row in inserted_rows(patch_file().read_text(encoding="utf-8-sig"))]


SAVED = {
    "plain": USERS,
    "notepad": "\ufeff" + USERS.replace("\n", "\r\n"),
    "no final newline": USERS.rstrip(),
    "indented": "".join(f"  {line}" for line in USERS.splitlines(keepends=True)),
    "document marks": f"%YAML 1.2\n---\n{USERS}...\n",
    "template": "# Your patch layer\n[]\n",
    "bare template": "[]",
    "empty with remark": "[] # nothing yet\n",
    "empty after mark": "--- [ ]\n",
    "flow": "[{id: a, disabled: !!js 1 > 0}, # why\n {id: b}]\n",
    "json": '[\n  {\n    "id": "a"\n  }\n]',
    "block text last": "- id: a\n  config:\n    prompt: |+\n      hello\n\n",
    "block text cut short": "- id: a\n  config:\n    prompt: |\n      hello",
    "dash on its own line": "-\n  id: a\n",
    "remark after a dash": "  - # my-note\n    id: a\n",
    "anchors": "&all\n- &one {id: a}\n- *one\n",
    "tabs": "- id: a\t# why\n\t\n\t# remark\n- id:\tb\t\n \t\n",
    "tab-only line in notepad": "- id: a\r\n\t\r\n- id: b\r\n",
    "emoji": "# 🎉\n- id: '🎉'\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_attach_is_idempotent_and_detach_gives_back_the_same_bytes(patch, text):
    patch.write_bytes(text.encode())
    assert attach()
    attached = patch.read_bytes()
    assert row_ids()[-2:] == OURS
    assert patch.with_name(patch.name + BACKUP_SUFFIX).read_bytes() == text.encode()
    assert attached.count(b"\r\n") in (0, attached.count(b"\n"))

    assert not attach()
    assert patch.read_bytes() == attached
    assert detach()
    assert patch.read_bytes() == text.encode()
    assert not detach()
    assert not consent_folder().exists()


@pytest.mark.parametrize("text", ["", "# only a comment\n", "---\n"])
def test_a_file_without_a_list_ends_up_with_one(patch, text):
    patch.write_bytes(text.encode())
    attach()
    assert row_ids() == OURS
    detach()
    assert patch.read_text() == text + "[]\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"- id: a\n  config: [\n", "not valid YAML (line 3"),
        (b"[]\n- id: a\n", "not valid YAML"),
        (b"- id: a\n---\n- id: b\n", "not valid YAML"),
        (b"- id: a\n\tdisabled: true\n", "not valid YAML"),
        (b"plugins: {}\n", "not a list"),
        (b"- text\n", "not a list"),
        (USERS.encode("utf-16"), "not UTF-8"),
        (USERS.encode("gbk"), "not UTF-8"),
        (b"- insert:\n  - id: x\n    config: {serverName: advisor}\n", "line 2: this row has our"),
    ],
)
def test_a_file_that_cannot_be_edited_is_refused_untouched(patch, content, cause):
    patch.write_bytes(content)
    done = run("attach")
    assert done.returncode == 2
    assert cause in done.stderr
    assert str(patch) in done.stderr
    assert (os.listdir(patch.parent), patch.read_bytes()) == ([patch.name], content)


def test_our_id_in_a_profiles_file_is_refused(patch):
    other = patch.parent / "profiles" / "web" / patch.name
    other.parent.mkdir(parents=True)
    other.write_text("- insert: [{id: plugin-advisor-mcp}]")
    with pytest.raises(AdvisorError, match="would not boot"):
        attach()


def test_what_the_user_adds_later_survives(patch, monkeypatch, tmp_path):
    attach()
    override = "# mine\n- id: plugin-advisor-mcp\n  disabled: true\n"
    patch.write_text(patch.read_text(encoding="utf-8") + override, encoding="utf-8")
    monkeypatch.setenv("PLUGIN_ADVISOR_HOME", str(tmp_path / "moved"))
    assert attach()
    text = patch.read_text(encoding="utf-8")
    assert "moved" in text
    assert text.endswith(override)

    patch.write_text(text.replace("# mine", "    - id: among-ours\n# mine"), encoding="utf-8")
    detach()
    assert row_ids() == ["among-ours"]
    assert patch.read_text(encoding="utf-8").endswith(override)


@pytest.mark.skipif(os.name != "posix", reason="uses a link and a file mode")
def test_a_link_stays_a_link_and_a_private_file_private(patch, tmp_path):
    real = tmp_path / "dotfile.yml"
    real.write_text("[]\n")
    real.chmod(0o600)
    patch.symlink_to(real)
    attach()
    assert patch.is_symlink()
    for file in (real, patch.with_name(patch.name + BACKUP_SUFFIX)):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_status_tells_each_state_and_attach_repairs():
    assert "not attached" in run("status").stdout
    assert run("detach").returncode == 0
    assert not patch_file().parent.exists()
    attach()
    assert describe_routes().en.startswith("attached, in")
    (consent_folder() / "gate.mjs").unlink()
    assert "consent script is missing" in describe_routes().en
    assert attach()
    patch_file().write_text(patch_file().read_text(encoding="utf-8").replace('command: "', 'command: "x'))
    assert "Python that is gone" in describe_routes().en
    patch_file().write_text("[")
    assert describe_routes().en.startswith("unknown")


def test_status_knows_the_bundle_and_detach_leaves_its_files(patch):
    profile, environment = patch.parent / "profiles" / "web", consent_folder() / "environments" / "one"
    for folder in (profile, environment):
        folder.mkdir(parents=True)
    package = "dsh-plugin-advisor"
    manifest = {"dependencies": {package: "github:a/b"}, "dsh": {"profile": {"bundles": [package]}}}
    (profile / "package.json").write_text(json.dumps(manifest))
    assert "installed as a plugin in web\n" in run("status").stdout
    attach()
    assert describe_routes().en.startswith("installed as a plugin in web; for other profiles, attached, in")
    detach()
    assert [*consent_folder().iterdir()] == [environment.parent]
    assert environment.is_dir()


def test_the_bundles_own_python_is_not_attached(monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(consent_folder() / "environments" / "one"))
    with pytest.raises(AdvisorError, match="an upgrade replaces it"):
        attach()
    assert not patch_file().exists()


@pytest.mark.parametrize(
    ("start", "place", "own"),
    [
        ("[]\n", "        env:\n", "          # 公司代理\n          HTTPS_PROXY: !!js process.env.MINE  # mine\n"),
        ("[{id: a}]\n", "env: {", "HTTPS_PROXY: 'http://proxy.example', "),
    ],
    ids=["block", "flow"],
)
def test_attaching_again_keeps_the_users_own_lines(patch, monkeypatch, start, place, own):
    patch.write_text(start)
    attach()
    edited = patch.read_text(encoding="utf-8").replace(place, place + own)
    patch.write_text(edited, encoding="utf-8")
    assert not attach()

    python = sys.executable
    monkeypatch.setattr(sys, "executable", "/moved/python")
    monkeypatch.delenv("PLUGIN_ADVISOR_HOME")
    assert attach()
    assert patch.read_text(encoding="utf-8") == edited.replace(json.dumps(python), '"/moved/python"')


@pytest.mark.parametrize(
    "config", ["", "config:", "config: {}", "config: {env: {MINE: x}}", "config:\n      args:\n      - x"]
)
def test_a_row_that_was_cut_down_is_made_whole(patch, config):
    patch.write_text(f"- insert:\n  - id: plugin-advisor-mcp\n    {config}\n- id: a\n")
    assert attach()
    assert sorted(row_ids()) == OURS
    assert describe_routes().en.startswith("attached, in")
    assert ("MINE" in patch.read_text(encoding="utf-8")) == ("MINE" in config)
    assert not attach()
