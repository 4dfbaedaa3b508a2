"""One environment for each state of the source. It counts only once it is marked ready, so a kill costs only time."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from bundle.installation import NO_WINDOW, PACKAGE, SetupError, install, python_of

SOURCE = Path(__file__).parent.parent
_READY = "ready"  # serve.py holds this file while it runs
_FAILURE = "failure.json"


def main(folder: str) -> None:
    try:
        _provide(Path(folder))
    except SetupError as error:
        en, zh = error.message
        _report(
            "unfit" if error.another_python_may_do else "failed",
            f"{en} It tries again at a later message, or when DSH restarts.",
            f"{zh} 稍后再发消息或重启 DSH 时会重试。",
        )
    except OSError as error:
        _report(
            "failed",
            f"Its setup failed ({error}). Check the rights and free space in {folder}.",
            f"安装失败（{error}）。请检查 {folder} 的权限和剩余空间。",
        )


def _provide(folder: Path) -> None:
    wanted, said = fingerprint(SOURCE), ("", "")
    if not (environment := _find(folder, wanted)):
        _report("working", *_progress(folder))
        said = "It is ready.", "已就绪。"
        with _lock(folder, wait=True):
            environment = _find(folder, wanted) or _make(folder, wanted)  # another DSH may have made it meanwhile
    if any(other != environment for other in folder.glob("*-*")):
        with suppress(OSError), _lock(folder, wait=False):
            _clear(folder, keep=environment)
    _report("ready", *said, python=str(python_of(environment)))


def _progress(folder: Path) -> tuple[str, str]:
    """With the last failure, which a headless run ends too early to hear of."""
    with suppress(OSError, ValueError):
        en, zh = json.loads((folder / _FAILURE).read_bytes())
        return f"{en} It is trying again now.", f"{zh} 正在重试。"
    return (
        "It is setting up its Python environment, which takes a minute or two. The tool will appear by itself.",
        "正在准备 Python 环境，需要一两分钟。完成后工具会自动出现。",
    )


def fingerprint(source: Path) -> str:
    """Of the files' content, since a new commit need not have a new version."""
    digest = hashlib.sha256()
    for name in json.loads((source / "package.json").read_bytes())["files"]:
        for file in [source / name, *sorted((source / name).glob("**/*"))]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.relative_to(source).as_posix().encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:10]


def _find(folder: Path, wanted: str) -> Path | None:
    return next((mark.parent for mark in folder.glob(f"{wanted}-*/{_READY}") if _works(mark.parent)), None)


def _works(environment: Path) -> bool:
    """The Python that it was made from may have been removed or upgraded."""
    try:
        check = [str(python_of(environment)), "-I", "-c", "import lexicon"]
        return not subprocess.run(check, capture_output=True, creationflags=NO_WINDOW).returncode
    except OSError:
        return False


def _make(folder: Path, wanted: str) -> Path:
    # A new name each time, as the installer of a setup that was killed may still be writing.
    environment = Path(tempfile.mkdtemp(prefix=f"{wanted}-", dir=folder))
    try:
        install(SOURCE, environment, folder / "setup.log")
        (environment / _READY).touch()
        (folder / _FAILURE).unlink(missing_ok=True)
    except BaseException as error:
        shutil.rmtree(environment, ignore_errors=True)
        if isinstance(error, SetupError):
            with suppress(OSError):
                (folder / _FAILURE).write_text(json.dumps(error.message))
        raise
    return environment


def _clear(folder: Path, keep: Path) -> None:
    """All but those that a profile's copy of the bundle needs, or a server is running in."""
    needed = {fingerprint(source) for source in folder.parent.parent.glob(f"profiles/*/node_modules/{PACKAGE}")}
    for environment in folder.glob("*-*"):
        mark = environment / _READY
        is_needed = environment.name.partition("-")[0] in needed and mark.exists() and _works(environment)
        if environment != keep and not is_needed:
            with suppress(OSError):  # in use
                if sys.platform != "win32" and mark.exists():
                    with mark.open("rb") as file:
                        _take(file)
                mark.unlink(missing_ok=True)
                shutil.rmtree(environment)


@contextmanager
def _lock(folder: Path, wait: bool) -> Iterator[None]:
    """The system releases it when its holder dies."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    with (folder / "setup.lock").open("ab") as file:
        while True:
            try:
                _take(file)
                break
            except BlockingIOError, PermissionError:
                if not wait:
                    raise
                time.sleep(0.5)
        yield


def _take(file: IO[bytes]) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _report(state: str, en: str, zh: str, **more: str) -> None:
    line = json.dumps({"state": state, "message": {"en": en, "zh": zh} if en else None, **more})
    with suppress(OSError):  # the DSH that asked has ended, and the next one will find the result
        os.write(sys.stdout.fileno(), line.encode() + b"\n")
