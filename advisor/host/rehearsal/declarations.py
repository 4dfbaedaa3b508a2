"""What a package's JavaScript says that it provides and needs. Read as text, since a neighbour must not be run."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_NAME = r"""["'`]([\w.:/-]{1,80})["'`]"""
_SERVICE = rf"(?:\.provide\(|\bsuper\(\s*\w+\s*,)\s*{_NAME}"
_TOOL = rf"(?:\bregister|\bdefineTool)\(\s*\{{\s*name\s*:\s*{_NAME}"
_INJECT = r"\binject\s*=\s*\[([^\]]{0,2000})\]"
_NOT_RUN_BY_DSH = re.compile(
    r"node_modules|_*tests?_*|examples?|docs?|scripts|\..*|client|.*(?:client|test|spec)\..?js"
)


class Declarations(NamedTuple):
    services: frozenset[str]
    tools: frozenset[str]
    needs: frozenset[str]


def declarations_in(folder: Path) -> Declarations:
    services, tools, needs = set(), set(), set()
    for code in code_in(folder):
        services.update(re.findall(_SERVICE, code))
        tools.update(re.findall(_TOOL, code))
        needs.update(re.findall(_NAME, " ".join(re.findall(_INJECT, code))))
    return Declarations(frozenset(services), frozenset(tools), frozenset(needs))


def code_in(folder: Path, *more_suffixes: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _NOT_RUN_BY_DSH.fullmatch(name)]
        for file in (Path(parent, name) for name in files if not _NOT_RUN_BY_DSH.fullmatch(name)):
            if file.suffix in (".js", ".mjs", ".cjs", *more_suffixes) and file.is_file():
                yield file.read_text("utf-8", "replace")
