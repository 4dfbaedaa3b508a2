"""The switch of a real profile, stopped at each of its steps."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from advisor.host.apply import switch
from advisor.host.apply.draft import Draft
from advisor.host.apply.exchange import exchange
from advisor.host.profile import Profile, profiles_folder
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError
from tests.advisor.host.fake_dsh import write_profile
from tests.dsh.steps import state, wait_until

# Upgrades `a`, adds `b` and drops `c`, and dies at the Nth rename: alone, or with its keeper as in a power cut.
UPGRADE = """
import json, os, shutil, sys
from advisor.host.apply import switch
from advisor.host.apply.draft import Draft
from advisor.host.profile import Profile
from advisor.host.scratch import Scratch

def dying(rename, steps=[int(sys.argv[1])]):
    def step(*paths):
        steps[0] -= 1
        if steps[0] == -1 and sys.argv[2] == "error":
            raise PermissionError(13, "In use")
        if steps[0] == -1:
            if sys.argv[2] == "all":
                scratch._keeper.kill()
            os._exit(9)
        rename(*paths)
    return step

with Scratch() as scratch:
    draft = Draft(scratch, Profile())
    shutil.rmtree(draft.folder / "node_modules")
    for name in "ab":
        draft.folder_of(name).mkdir(parents=True)
        (draft.folder_of(name) / "package.json").write_text('{"version": "2"}')
    draft.manifest_file.write_text(json.dumps({"dependencies": {"a": "2", "b": "2"}}))
    (draft.folder / "pnpm-lock.yaml").write_text("new")
    os.rename, os.replace = dying(os.rename), dying(os.replace)
    if sys.argv[3] == "False":
        switch.exchange = switch.can_exchange = lambda *_: False  # as on Windows
    draft.switch_to("a")
"""


def upgrade(step, victim, can_exchange=True):
    shutil.rmtree(Profile().folder, ignore_errors=True)
    write_profile(a="1", c="1")
    for name in "ac":
        Profile().folder_of(name).mkdir(parents=True)
        (Profile().folder_of(name) / "package.json").write_text('{"version": "1"}')
    before = state("web")
    arguments = map(str, (step, victim, can_exchange))
    return before, subprocess.run([sys.executable, "-c", UPGRADE, *arguments], capture_output=True, text=True)


def drafts():
    return list(profiles_folder().glob(".plugin-advisor-*"))


@pytest.mark.parametrize(("victim", "can_exchange"), [("alone", False), ("all", False), ("all", True)])
def test_a_switch_that_is_killed_is_finished_by_its_keeper_or_by_the_next_run(victim, can_exchange):
    outcomes = []
    for step in range(8):  # seven renames, and a run that is left to finish
        before, done = upgrade(step, victim, can_exchange)
        if can_exchange and sys.platform != "win32":  # even before anyone clears up
            assert all(map(Profile().manifest_of, Profile().dependencies()))
        if victim == "all":
            with Scratch():
                pass
        wait_until(lambda: not drafts())
        outcomes.append("old" if state("web") == before else state("web"))
    assert outcomes[0] == "old"
    assert done.returncode == 0
    assert all(outcome == outcomes[-1] for outcome in outcomes[1:])
    assert (Profile().manifest_of("a"), Profile().manifest_of("c")) == ({"version": "2"}, {})


@pytest.mark.parametrize(("can_exchange", "renames"), [(True, 3), (False, 5)])
def test_a_switch_that_cannot_move_a_folder_undoes_its_own_steps(can_exchange, renames):
    for step in range(1, renames + 1):
        before, done = upgrade(step, "error", can_exchange)
        assert "Close DSH" in done.stderr
        assert (state("web"), drafts()) == (before, [])


@pytest.mark.skipif(sys.platform == "win32", reason="it can't swap two folders")
def test_packages_that_change_together_are_never_mixed_and_a_neighbour_keeps_its_folder(monkeypatch):
    def put(profile, version, *names):
        for name in names:
            shutil.rmtree(profile.folder_of(name), ignore_errors=True)
            profile.folder_of(name).mkdir(parents=True)
            (profile.folder_of(name) / "package.json").write_text(json.dumps({"version": version}))

    def watched(*paths):
        done = exchange(*paths)
        seen.append([Profile().manifest_of(name).get("version") for name in ("a", "@its/lib", "neighbour")])
        return done

    seen = []
    write_profile(a="1", neighbour="1")
    put(Profile(), "1", "a", "@its/lib", "neighbour", "unneeded")
    monkeypatch.setattr(switch, "exchange", watched)
    with Scratch() as scratch:
        draft = Draft(scratch, Profile())
        put(draft, "2", "a", "@its/lib")
        shutil.rmtree(draft.folder_of("unneeded"))
        (data := Profile().folder_of("neighbour") / "written-meanwhile").touch()
        draft.switch_to("a")
    assert seen == [["2", "2", "1"]] * 2
    assert (data.exists(), Profile().folder_of("unneeded").exists()) == (True, False)


def test_an_abandoned_switch_does_not_overwrite_what_the_user_did_since():
    upgrade(1, "all")
    write_profile(theirs="1")
    with Scratch():
        assert (Profile().dependencies(), drafts()) == ({"theirs": "1"}, [])


def test_dshs_lock_is_waited_for_unless_its_holder_is_dead(tmp_path, monkeypatch):
    folder = write_profile().parent
    (draft := tmp_path / "draft").mkdir()
    (draft / "package.json").write_text(json.dumps({"dependencies": {"new": "1"}}))
    lock, arguments = folder / "package.json.lock", (draft, folder, switch.read_files(folder), [], [])
    lock.write_text(f"{os.getpid()}\n")
    monkeypatch.setattr(switch, "_LOCK_SECONDS", 0.2)
    with pytest.raises(AdvisorError, match="Another program is changing"):
        switch.switch(*arguments)
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        lock.write_text(f"{dead.pid}\n")
    switch.switch(*arguments)
    assert (Profile().dependencies(), lock.exists()) == ({"new": "1"}, False)
