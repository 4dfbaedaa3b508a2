import os
import stat

import pytest

from advisor import AdvisorError
from advisor.host.approvals import gate_folder
from advisor.host.attachment import BACKUP_SUFFIX, attach, describe_attachment, detach, patch_file
from advisor.host.patch_text import inserted_rows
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
    assert not gate_folder().exists()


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
    assert describe_attachment().startswith("attached, in")
    (gate_folder() / "gate.mjs").unlink()
    assert "gate is missing" in describe_attachment()
    assert attach()
    patch_file().write_text(patch_file().read_text(encoding="utf-8").replace('command: "', 'command: "x'))
    assert "program that is gone" in describe_attachment()
    patch_file().write_text("[")
    assert describe_attachment().startswith("unknown")
