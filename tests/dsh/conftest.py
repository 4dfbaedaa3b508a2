import os

import pytest

from tests.dsh.harness import real_dsh
from tests.dsh.registry import bundle
from tests.dsh.tools import PROGRAMS, tools_folder
from tests.support import entry

LISTED = [
    entry("demo-ocr", "Reads the text in a screenshot. 截图转文字"),
    entry("notes", install="dsh plugin --profile web add @demo/notes"),
]


@pytest.fixture(params=PROGRAMS)
def dsh(request, home, tmp_path, advisor_of):
    """Each version of dsh. `demo-ocr` and `notes` are published and listed."""
    advisor_of(*LISTED)
    with real_dsh(request.param, tmp_path) as dsh:
        dsh.registry.publish(bundle("demo-ocr"), bundle("@demo/notes"))
        yield dsh


@pytest.fixture
def use_pnpm(dsh, monkeypatch):
    def use(major):
        monkeypatch.setenv("PATH", str(tools_folder() / f"pnpm{major}/node_modules/.bin"), prepend=os.pathsep)

    return use


@pytest.fixture
def pnpm_of_its_time(dsh, use_pnpm):
    """For tests that rest on pnpm's words: 11 and 12 are different programs."""
    if dsh.is_old:
        use_pnpm(11)


@pytest.fixture
def offer(dsh, advisor_of):
    """Publishes each package, and lists each `NAME`, `NAME=TARGET` or entry beside those listed before."""
    entries = list(LISTED)

    def offer(*things):
        for thing in things:
            if isinstance(thing, str):
                name, _, target = thing.partition("=")
                entries.append(entry(name, install=f"dsh plugin --profile web add {target or name}"))
            elif "package.json" in thing:
                dsh.registry.publish(thing)
            else:
                entries.append(thing)
        advisor_of(*{each["id"]: each for each in entries}.values())

    return offer
