"""`python -m tests.check_wheels` resolves the dependencies for this Python on every system, with no compiler.

It needs the package index. Run it after any change to the dependencies.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from uv import find_uv_bin

from bundle.installation import WHEELS_ONLY
from bundle.mirror import pip_settings_for_uv

SYSTEMS = ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")
PROCESSORS = ("x86_64", "aarch64")


def resolve(platform):
    options, variables = pip_settings_for_uv()
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate", *options]
    command += ["--python-platform", platform, *WHEELS_ONLY]
    root = Path(__file__).parent.parent
    return subprocess.run(command, cwd=root, env=variables | os.environ, capture_output=True, encoding="utf-8")


def main():
    failures, usual = 0, None
    for system, processor in product(SYSTEMS, PROCESSORS):
        done = resolve(f"{processor}-{system}")
        pins = set(done.stdout.split())
        usual = usual or pins
        failures += bool(done.returncode)
        verdict = f"FAILED\n{done.stderr}" if done.returncode else " ".join(["ok", *sorted(pins - usual)])
        print(f"{processor}-{system}: {verdict}", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
