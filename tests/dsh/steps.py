"""What the install tests do again and again."""

import os
import time
from pathlib import Path

from advisor.host.profile import Profile, profiles_folder
from tests.dsh.tools import PATIENCE_SECONDS
from tests.support import run


def install(name, profile="headless", *more, yes=True, **options):
    arguments = [name, "--profile", profile, *more, *["--yes"] * yes]
    return run("install", *arguments, timeout=PATIENCE_SECONDS, **options)


def remove(package, profile="headless"):
    return run("remove", package, "--profile", profile, "--yes", timeout=PATIENCE_SECONDS)


def assert_installs(*arguments, **options):
    done = install(*arguments, **options)
    assert done.returncode == 0, done.stderr
    assert leftovers() == []
    return done


def assert_refused(name, cause="", profile="headless", **options):
    """And that nothing changed. Returns the error."""
    before = state(profile)
    done = install(name, profile, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
    error = done.stderr.splitlines()[-1]
    assert cause in error, error
    assert (state(profile), leftovers()) == (before, [])
    return error


def state(profile="headless"):
    """Every file and folder of the profile."""
    folder = Profile(profile).folder
    return {path: path.is_file() and path.read_bytes() for path in [*folder.parent.glob(profile), *folder.rglob("*")]}


def leftovers():
    return [*Path(os.environ["TMPDIR"]).glob("plugin-advisor-*"), *profiles_folder().glob(".plugin-advisor-*")]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result
