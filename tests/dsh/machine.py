"""A user's machine as the bundle meets it: the programs on PATH, and a Python package mirror on loopback."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from uv import find_uv_bin

from tests.dsh.tools import tools_folder
from tests.support import ROOT, serve

PYTHON = os.path.realpath(sys.executable)  # outside the tests' own environment
_OWN_VARIABLES = dict(os.environ)  # before any test has changed them


@cache
def _wheelhouse():
    """Once, through the pip settings of the machine that runs the tests."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = [*project["project"]["dependencies"], *project["build-system"]["requires"], "setuptools", "wheel"]
    folder = tools_folder() / f"wheelhouse-{hashlib.sha256(repr(needs).encode()).hexdigest()[:8]}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        download = [sys.executable, "-m", "pip", "download", "--dest", partial, *needs]
        subprocess.run(download, env=_OWN_VARIABLES, check=True, stdout=subprocess.DEVNULL)
        partial.rename(folder)
    return folder


class Machine:
    def __init__(self, home, wheelhouse):
        self.home, self._wheelhouse = home, wheelhouse
        self.bin = home / "programs"
        self.bin.mkdir()
        self.asked, self.flowing = threading.Event(), threading.Event()  # clear `flowing` to stall the mirror
        self.flowing.set()
        for folder in map(Path, os.environ["PATH"].split(os.pathsep)):
            for program in folder.glob("*"):
                if program.name in ("dsh", "node", "pnpm", "git", "sh", "sed", "dirname", "uname"):
                    self.give(program.name, program)

    def give(self, name, program=None):
        if not (self.bin / name).exists():
            program = program or {"uv": find_uv_bin(), "python3": PYTHON}[name]
            self.give_script(name, f'exec "{program}" "$@"')

    def give_script(self, name, line):
        (self.bin / name).write_text(f"#!/bin/sh\n{line}\n")
        (self.bin / name).chmod(0o755)

    def set_pips_mirror(self, url):
        (self.home / ".pip").mkdir(exist_ok=True)
        settings = f"[global]\nindex-url = {url}\nextra-index-url =\nfind-links =\nretries = 1\ntimeout = 300\n"
        (self.home / ".pip" / "pip.conf").write_text(settings)

    def respond(self, request):
        self.asked.set()
        self.flowing.wait()
        if (file := self._wheelhouse / request.path.rpartition("/")[2]).is_file():
            return request.reply(body=file.read_bytes())
        name = re.sub(r"[-_.]", "[-_.]", request.path.strip("/"))
        files = [file for file in os.listdir(self._wheelhouse) if re.match(rf"(?i){name}-\d", file)]
        links = "".join(f'<a href="/{file}">{file}</a>' for file in files)
        return request.reply(200 if files else 404, links.encode(), Content_Type="text/html")


@contextmanager
def bare_machine(home, monkeypatch):
    """With no Python and no uv until it is given them. Only pip knows the mirror."""
    machine = Machine(home, _wheelhouse())
    for variable in list(os.environ):
        if variable.startswith(("PIP_", "UV_", "XDG_", "PYTHON", "ADVISOR_", "VIRTUAL_ENV")):
            monkeypatch.delenv(variable)
    with serve(machine.respond) as machine.mirror:
        machine.set_pips_mirror(machine.mirror)
        variables = {
            "PATH": machine.bin,
            "HOME": home,
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_HTTP_TIMEOUT": 300,
            "https_proxy": machine.mirror,  # which refuses, so nothing leaves the machine
            "no_proxy": "127.0.0.1",
        }
        for variable, value in variables.items():
            monkeypatch.setenv(variable, str(value))
        try:
            yield machine
        finally:
            machine.flowing.set()


def push_this_repository(github):
    """The files as they are now, committed or not. Returns the git URL."""
    folder = github.folder / "demo" / "advisor.git"
    folder.mkdir(parents=True)
    for name in [*json.loads((ROOT / "package.json").read_bytes())["files"], "package.json", "README.md", "LICENSE"]:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    github.push("demo/advisor", {".gitignore": "__pycache__/"})
    return f"git+{folder.as_uri()}"
