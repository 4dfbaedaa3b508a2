"""How a user starts this program. Every command that we tell them to run is spelled with `program()`."""

import os
import re
import sys
lazy import shlex
lazy import shutil

NAME = "plugin-advisor"
COMMAND_VARIABLE = "ADVISOR_COMMAND"


def program() -> str:
    """Ready for a terminal. Call it when the message is made, not at import: under DSH a launcher is named later."""
    if launcher := os.environ.get(COMMAND_VARIABLE):
        return launcher
    if shutil.which(NAME):
        return NAME
    script = shutil.which(NAME, path=os.path.dirname(sys.executable))
    return as_typed(script) if script else f"{as_typed(sys.executable)} -m advisor"


def as_typed(path: str) -> str:
    """A program's path as the first word of a command."""
    if os.name == "nt":
        # PowerShell reads a word that starts with a quote as text, so only the parts that need quotes get them.
        return "\\".join(part if re.fullmatch(r"[\w.:~-]*", part) else f'"{part}"' for part in path.split("\\"))
    home = os.path.expanduser("~/")
    return "~/" + shlex.quote(path.removeprefix(home)) if path.startswith(home) else shlex.quote(path)
