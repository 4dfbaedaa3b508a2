"""Filling an environment, with uv or with pip, and naming the cause when that fails."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bundle.mirror import pip_settings_for_uv

PACKAGE = "dsh-plugin-advisor"
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# Only pure Python is built from source, so nobody needs a compiler.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "jieba", "--no-binary", PACKAGE]

_STEP_SECONDS = 1800
_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
# These would send the packages elsewhere, or pass off others as installed.
_DIVERTING = {"PIP_TARGET", "PIP_PREFIX", "PIP_ROOT", "PYTHONPATH", "PYTHONHOME"}
_MIRROR = "PIP_INDEX_URL"  # not a pip command, which a user of uv may lack
# The first sign that is in the installer's output decides.
_CAUSES = {
    r"No space left|not enough space|quota exceeded": ("the disk is full. Free some space", "磁盘已满。请清理空间"),
    r"CERTIFICATE_VERIFY_FAILED|invalid peer certificate": (
        "the package index's certificate is not trusted. Set SSL_CERT_FILE and PIP_CERT to your network's certificate",
        "软件源的证书不受信任。请把 SSL_CERT_FILE 和 PIP_CERT 设为所在网络的证书",
    ),
    r"40[13] (Unauthorized|Forbidden)|HTTP error 40[13]": (
        f"the package index refused the request. Check its credentials, or set {_MIRROR} to a mirror and restart DSH",
        f"软件源拒绝了请求。请检查凭据，或把 {_MIRROR} 设为镜像地址并重启 DSH",
    ),
    r"connection broken|error sending request|timed out|Connection(Reset)?Error|ProxyError|Failed to fetch": (
        "the package index can't be reached. Check the network and the proxy, "
        f"or set {_MIRROR} to a mirror and restart DSH",
        f"无法连接软件源。请检查网络和代理，或把 {_MIRROR} 设为镜像地址并重启 DSH",
    ),
}
_UNRESOLVED = r"No matching distribution|No solution found|ResolutionImpossible"


class SetupError(Exception):
    def __init__(self, en: str, zh: str, another_python_may_do: bool = False) -> None:
        self.message, self.another_python_may_do = (en, zh), another_python_may_do


def python_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(source: Path, environment: Path, log: Path) -> None:
    variables = {name: value for name, value in os.environ.items() if name not in _DIVERTING} | {"PIP_USER": "no"}
    python = str(python_of(environment))
    create = [sys.executable, "-I", "-m", "venv", str(environment)]
    if uv := shutil.which("uv"):
        options, mirror = pip_settings_for_uv()
        variables = mirror | variables
        create = [uv, "venv", "--no-project", "--python", sys.executable, str(environment)]
        # uv would reuse what it built from this folder before an upgrade.
        add = [uv, "pip", "install", "--python", python, "--reinstall-package", PACKAGE, *options]
    elif find_spec("ensurepip"):
        add = [python, "-I", "-m", "pip", "install", "--no-input", "--no-compile"]
    elif find_spec("pip"):  # Debian with python3-pip, and without python3-venv
        create.append("--without-pip")
        add = [sys.executable, "-m", "pip", "--python", python, "install", "--no-input", "--no-compile"]
    else:
        remedy = f"`sudo apt install python{_VERSION}-venv`"
        raise SetupError(
            f"{sys.executable} has neither ensurepip nor pip. Install uv, or on Debian or Ubuntu run {remedy}.",
            f"{sys.executable} 缺少 ensurepip 和 pip。请安装 uv，或在 Debian、Ubuntu 上运行 {remedy}。",
            another_python_may_do=True,
        )
    for command in (create, [*add, *WHEELS_ONLY, str(source)], [python, "-I", "-c", "import advisor.agent.server"]):
        _run(command, variables, log)


def _run(command: list[str], variables: dict[str, str], log: Path) -> None:
    with log.open("wb") as output:
        try:
            status = subprocess.run(
                command,
                cwd=log.parent,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=_STEP_SECONDS,
                creationflags=NO_WINDOW,
            ).returncode
        except subprocess.TimeoutExpired:
            status = output.write(b"\ntimed out\n")
    if status:
        raise _diagnosis(log)


def _diagnosis(log: Path) -> SetupError:
    """The output itself stays in the log, as it may show a mirror's address or token."""
    output = " ".join(log.read_text(encoding="utf-8", errors="replace").split())
    cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, output)), None)
    if unresolved := not cause and bool(re.search(_UNRESOLVED, output)):
        cause = (
            f"the package index lacks a package for Python {_VERSION} on this system, or refused it. "
            f"Set {_MIRROR} to another mirror and restart DSH, or use a 64-bit Python 3.15",
            f"软件源缺少适用于本机 Python {_VERSION} 的软件包，或拒绝了请求。"
            f"请把 {_MIRROR} 设为其他镜像并重启 DSH，或改用 64 位的 Python 3.15",
        )
    en, zh = cause or ("the installer stopped. Correct what it reports", "安装程序中止。请按其提示修正")
    return SetupError(
        f"Its setup failed: {en}. Details are in {log}.",
        f"安装失败：{zh}。详情见 {log}。",
        another_python_may_do=unresolved,
    )
