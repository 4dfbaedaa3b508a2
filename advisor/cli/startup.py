"""Sparing a command the imports that it would never use."""

import importlib
import sys
from types import ModuleType

_UNUSED = "urllib.request"


def import_whoosh_lightly() -> None:
    """The pinned Whoosh imports `urlretrieve` and never calls it. With ssl and email, that is a sixth of a search.

    For the start of a process only: another thread could meet the stand-in.
    """
    if _UNUSED not in sys.modules:
        sys.modules[_UNUSED] = stand_in = ModuleType(_UNUSED)
        vars(stand_in)["urlretrieve"] = None
        try:
            importlib.import_module("whoosh.compat")
        finally:
            del sys.modules[_UNUSED]
