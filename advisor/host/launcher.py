"""A command for the user's own terminal that runs this program as DSH runs it: same Python, home and settings."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from advisor.host.profile import dsh_home, running_profile
from indexer.cache.atomic import write_atomically
from lexicon.command import COMMAND_VARIABLE, NAME, as_typed

_PREFIXES = ("PLUGIN_ADVISOR_", "ADVISOR_", "DSH_HOME")
_SCRIPT = """import os

os.environ.update({variables!a})

from advisor.__main__ import main

main()
"""


def launcher_folder(profile_name: str) -> Path:
    return dsh_home() / NAME / "launchers" / profile_name


def write_launcher() -> None:
    """If DSH started this process. From then on `program()` names the launcher."""
    if not (profile_name := running_profile()):
        return
    folder = launcher_folder(profile_name)
    script, launcher = folder / "start.py", folder / NAME
    variables = {name: value for name, value in os.environ.items() if name.startswith(_PREFIXES)}
    variables[COMMAND_VARIABLE] = as_typed(str(launcher))
    isolation = "-I" if sys.flags.isolated else "-P"
    with suppress(OSError, UnicodeError):  # `program()` then names this Python
        folder.parent.parent.mkdir(mode=0o700, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(script, _SCRIPT.format(variables=variables).encode(), mode=0o600)  # a URL may hold a token
        if sys.platform == "win32":
            line = f'@"{sys.executable.replace("%", "%%")}" {isolation} "%~dp0{script.name}" %*\r\n'
            write_atomically(launcher.with_suffix(".cmd"), line.encode("oem"))
        else:
            line = f'#!/bin/sh\nexec {shlex.join([sys.executable, isolation, str(script)])} "$@"\n'
            write_atomically(launcher, os.fsencode(line), mode=0o700)
        os.environ[COMMAND_VARIABLE] = variables[COMMAND_VARIABLE]
