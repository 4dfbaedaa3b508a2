"""Kills installs at random moments, and boots the profile after each.

Usage: python -m tests.dsh.kill_installs [KILLS [SEED]], which are shared between the versions of dsh.
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from advisor.host.profile import Profile
from tests.dsh.harness import real_dsh
from tests.dsh.registry import bundle, library
from tests.dsh.steps import assert_installs, leftovers, wait_until
from tests.dsh.tools import PROGRAMS
from tests.support import COMMAND, ROOT, entry, feed_bytes, run

BREAKAGES = {
    "throws": {"apply": "throw new Error('boom')"},
    "waits": {"top": "export const inject = ['nobody']"},
    "hangs": {"top": "await new Promise(() => setInterval(() => {}, 1000))"},
}
KINDS = ["new", "new", "upgrade", "upgrade", "broken upgrade", *BREAKAGES]
SIGNALS = ["SIGTERM", "SIGHUP", "SIGKILL", "every process"]


def kill_installs(dsh, kills, chance):
    """Returns how often each outcome was seen. An install that ends before its kill does not count as one."""
    names = ["first", "second", *BREAKAGES, *(f"new-{number}" for number in range(kills * 3 + 9))]
    Path(os.environ["PLUGIN_ADVISOR_INDEX_URL"]).write_bytes(feed_bytes(*map(entry, names)))
    assert run("rebuild-index", "--force").returncode == 0
    dsh.registry.publish(*(bundle(name, **BREAKAGES.get(name, {})) for name in names))
    assert_installs("first")
    started = time.monotonic()
    assert_installs("second")
    seconds, running, outcomes = time.monotonic() - started, dsh.boot(), Counter()

    while outcomes.total() - outcomes["ended before the kill"] < kills:
        kind, number = chance.choice(KINDS), outcomes.total()
        name, version = (f"new-{number}" if kind == "new" else kind), "1.0.0"
        if "upgrade" in kind:
            name, version = "first", f"1.{number + 1}.0"
            fields = BREAKAGES["throws"] if "broken" in kind else {"top": "import 'lib'"}
            dsh.registry.publish(
                library("lib", version), bundle(name, version, dependencies={"lib": version}, **fields)
            )
        is_good = kind in ("new", "upgrade")
        # The switch takes milliseconds, so chance alone would hardly ever hit it.
        is_aimed, how = is_good and chance.random() < 0.5, chance.choice(SIGNALS)
        was_killed = _install_and_kill(name, how, chance.uniform(0, 0.004 if is_aimed else seconds), is_aimed)
        if how != "every process":
            wait_until(lambda: not leftovers())

        now = dsh.boot()
        assert now == running or (is_good and now == running | {name: version}), (kind, how, running, now)
        moment = "during the switch" if is_aimed else "at random"
        outcome = f"{how}, {moment}: {'as before' if now == running else 'installed'}"
        outcomes[outcome if was_killed else "ended before the kill"] += 1
        print(f"{outcomes.total()}. {kind}; {outcome}; killed: {was_killed}", file=sys.stderr, flush=True)
        if leftovers():
            assert_installs("second")  # the next run, which has only to clear up
        running = now | ({name: version} if Profile("headless").installed().get(name) == version else {})
    assert dsh.boot() == running
    return outcomes


def _install_and_kill(name, how, delay, is_aimed):
    command = [*COMMAND, "install", name, "--profile", "headless", "--yes"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL), **quiet) as process:
        lock, children, listed = Profile("headless").folder / "package.json.lock", [], 0
        while is_aimed and not lock.exists() and process.poll() is None:
            if time.monotonic() > listed + 0.5:  # listing them at the last moment would miss it
                children, listed = _children(process), time.monotonic()
            time.sleep(0.0005)
        time.sleep(delay)
        if how == "every process":
            for child in children or _children(process):
                with suppress(psutil.Error):
                    child.kill()
        process.send_signal(getattr(signal, how, signal.SIGKILL))
        return process.wait() < 0


def _children(process):
    with suppress(psutil.Error):
        return psutil.Process(process.pid).children(recursive=True)
    return []


def main(kills=200, seed=0):
    for version in PROGRAMS:
        with tempfile.TemporaryDirectory() as temp:
            (folder := Path(temp, "home")).mkdir()
            os.environ.update(
                PLUGIN_ADVISOR_HOME=str(folder / "advisor"),
                PLUGIN_ADVISOR_INDEX_URL=str(folder / "feed.json"),
                PYTHONPATH=str(ROOT),
            )
            with real_dsh(version, folder) as dsh:
                outcomes = kill_installs(dsh, kills // len(PROGRAMS), random.Random(f"{seed} {version}"))
        print(f"dsh {version}: every profile booted with its earlier plugins", flush=True)
        print(*(f"{count:5}  {outcome}" for outcome, count in sorted(outcomes.items())), sep="\n", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
