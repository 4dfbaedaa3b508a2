"""Sparing a command the imports that it would never use."""

import importlib
import sys


def import_whoosh_lightly() -> None:
    """The pinned Whoosh imports `urlretrieve` and never calls it. With ssl and email, that is a sixth of a search.

    For the start of a process only: the mode holds for every thread.
    """
    mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        importlib.import_module("whoosh.compat")
    finally:
        sys.set_lazy_imports(mode)
