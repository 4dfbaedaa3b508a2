"""What a package's JavaScript says that it provides and needs. Read as text, since a neighbour must not be run."""

import os
import re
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
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _NOT_RUN_BY_DSH.fullmatch(name)]
        for file in (Path(parent, name) for name in files if not _NOT_RUN_BY_DSH.fullmatch(name)):
            if file.suffix in (".js", ".mjs", ".cjs") and file.is_file():
                code = file.read_text("utf-8", "replace")
                services.update(re.findall(_SERVICE, code))
                tools.update(re.findall(_TOOL, code))
                needs.update(re.findall(_NAME, " ".join(re.findall(_INJECT, code))))
    return Declarations(frozenset(services), frozenset(tools), frozenset(needs))
