"""Wiring the agent tool and its consent script into every DSH profile, and taking them out."""

import codecs
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from advisor.host.approvals import consent_folder
from advisor.host.dsh import NODE_VARIABLE, SCRIPT_VARIABLE, TIMEOUT_SECONDS
from advisor.host.patch_text import Js, Row, inserted_rows, with_rows, without_rows
from advisor.host.profile import RUNNING_PROFILE_VARIABLE, Profile, dsh_home
from advisor.host.yaml_nodes import child, text_at
from advisor.paths import HOME_VARIABLE, Paths
from indexer.cache.atomic import write_atomically
from lexicon.command import NAME, program
from lexicon.message import AdvisorError, Message

PATCH_NAME = "cordis.patch.yml"
BACKUP_SUFFIX = ".plugin-advisor.bak"

_BUNDLE = "dsh-plugin-advisor"
_SERVER_NAME = "advisor"  # gate.mjs knows the tool by this name
_SCRIPT_ID, _SERVER_ID = _IDS = ("plugin-advisor-gate", "plugin-advisor-mcp")
_SCRIPT_SOURCE = Path(__file__).with_name("gate.mjs")


def patch_file() -> Path:
    return dsh_home() / PATCH_NAME


def attach() -> bool:
    """Returns whether anything changed."""
    if _is_the_bundles_python():
        raise AdvisorError(
            "This copy belongs to the DSH plugin, and an upgrade replaces it, so it can't be attached. "
            "To give another profile the tool, add the plugin there with `dsh plugin --profile NAME add`.",
            "这份程序属于 DSH 插件，升级时会被替换，因此不能接入。"
            "若要在其他 profile 中使用，请用 `dsh plugin --profile 名称 add` 在那里安装本插件。",
        )
    _check_for_clashes()
    save = _prepare(lambda text: with_rows(text, _rows()))
    # A copy outside our package, so that DSH finds it even after the package is deleted.
    if script_is_old := not _script_is_current():
        consent_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_script_file(), _SCRIPT_SOURCE.read_bytes())
    return save() or script_is_old


def detach() -> bool:
    """Returns whether anything changed."""
    changed = _prepare(lambda text: without_rows(text, _IDS))()
    if bundle_profiles():  # its environments and launchers are in the same folder
        _script_file().unlink(missing_ok=True)
    else:
        shutil.rmtree(consent_folder(), ignore_errors=True)
    return changed


def bundle_profiles() -> list[str]:
    """Those that have this project as a DSH plugin."""
    found = []
    for manifest in sorted(dsh_home().glob("profiles/*/package.json")):
        with suppress(AdvisorError):  # DSH can't load such a profile either
            if _BUNDLE in Profile(manifest.parent.name).installed():
                found.append(manifest.parent.name)
    return found


def describe_attachment() -> Message | None:
    """Nothing if we are not attached."""
    with _naming(patch_file()):
        rows = {text_at(row, "id"): row for row in inserted_rows(_read(patch_file()))}
    if _SERVER_ID not in rows:
        return None
    python = text_at(child(rows[_SERVER_ID], "config"), "command")
    remedy = f"`{program()} {'detach' if _is_the_bundles_python() else 'attach'}`"
    if not shutil.which(python):
        return Message(
            f"attached to a Python that is gone ({python}); run {remedy}",
            f"接入的 Python 已不存在（{python}）；请运行 {remedy}",
        )
    if _SCRIPT_ID not in rows or not _script_is_current():
        return Message(
            f"attached, but the consent script is missing or outdated; run {remedy}",
            f"已接入，但确认脚本缺失或已过时；请运行 {remedy}",
        )
    return Message(f"attached, in {patch_file()}", f"已接入（{patch_file()}）")


def _is_the_bundles_python() -> bool:
    return Path(sys.prefix).resolve().is_relative_to((dsh_home() / NAME / "environments").resolve())


def _rows() -> list[Row]:
    script_url = _script_file().as_uri()
    # An expression that gives `undefined` would stop DSH from booting.
    environment: dict[str, str] = {
        "DSH_HOME": Js("dshHomePath()"),
        NODE_VARIABLE: Js("process.execPath"),
        SCRIPT_VARIABLE: Js("process.argv[1] ?? ''"),
        RUNNING_PROFILE_VARIABLE: Js("ctx.baseUrl ?? ''"),
    }
    if os.environ.get(HOME_VARIABLE):
        environment[HOME_VARIABLE] = str(Paths.find().config_folder)
    script = {
        "id": _SCRIPT_ID,
        "name": script_url,
        # So would a row whose file is missing.
        "disabled": Js(f"!process.getBuiltinModule('node:fs').existsSync(new URL('{script_url}'))"),
    }
    server = {
        "serverName": _SERVER_NAME,
        "transport": "stdio",
        "command": sys.executable,
        "args": ["-P", "-m", "advisor", "mcp"],  # -P: never import from the folder that the agent works in
        "toolCallTimeoutMs": 3 * TIMEOUT_SECONDS * 1000,  # an install with its rehearsal
        "env": environment,
    }
    return [script, {"id": _SERVER_ID, "name": "@deepseek-ai/dsh-mcp-client", "config": server}]


def _check_for_clashes() -> None:
    """DSH does not boot when two rows share an id or a server name."""
    for file in [patch_file(), *dsh_home().glob(f"profiles/*/{PATCH_NAME}")]:
        rows = []
        with suppress(AdvisorError, OSError):  # reported later, if it is the file to edit
            rows = inserted_rows(_read(file))
        for row in rows:
            if text_at(row, "id") in _IDS:
                clashes = file != patch_file()  # there it is our own row
            else:
                clashes = text_at(child(row, "config"), "serverName") == _SERVER_NAME
            if clashes:
                line = row.start_mark.line + 1
                raise AdvisorError(
                    f"{file}, line {line}: this row has our id or our server name, `{_SERVER_NAME}`, and DSH "
                    "would not boot with both. Remove or rename it, and attach again.",
                    f"{file} 第 {line} 行："
                    f"该条目与我们的 id 或服务名 `{_SERVER_NAME}` 相同，同时存在会导致 DSH 无法启动。"
                    "请删除或改名后重新 attach。",
                )


def _prepare(edit: Callable[[str], str]) -> Callable[[], bool]:
    """Works out the edit, which can be refused, and returns the step that saves it."""
    file = patch_file()
    with _naming(file):
        text = _read(file)
        edited = edit(text)

    def save() -> bool:
        if edited == text:
            return False
        mark, mode = b"", 0o600  # such files hold other servers' keys
        if file.exists():
            original, mode = file.read_bytes(), stat.S_IMODE(file.stat().st_mode)
            mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
            write_atomically(file.with_name(file.name + BACKUP_SUFFIX), original, mode=mode)
        write_atomically(file.resolve(), mark, edited.encode(), mode=mode)  # a link stays a link
        return True

    return save


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise AdvisorError(
            "it is not UTF-8, the only encoding that DSH reads. Save it as UTF-8.",
            "不是 UTF-8 编码，而 DSH 只读取 UTF-8。请另存为 UTF-8。",
        ) from error


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        raise AdvisorError(f"{file}: {error.message.en}", f"{file}：{error.message.zh}") from error


def _script_file() -> Path:
    return consent_folder() / _SCRIPT_SOURCE.name


def _script_is_current() -> bool:
    return _script_file().is_file() and _script_file().read_bytes() == _SCRIPT_SOURCE.read_bytes()
