"""Profiles that were already in trouble, and the choices that users have made in theirs."""

import json
import os
import shutil
import signal
import subprocess

import pytest

from advisor.host.profile import Profile
from tests.dsh.registry import LEAVES_A_TRACE, bundle
from tests.dsh.steps import assert_installs, assert_refused, install, leftovers, remove, state, wait_until
from tests.support import COMMAND, serve

IN_TROUBLE = "was already in trouble"


def switch_off(*packages):
    file = Profile("headless").manifest_file
    manifest = json.loads(file.read_bytes())
    for package in packages:
        manifest["dsh"]["profile"]["bundles"].remove(package)
    file.write_text(json.dumps(manifest))


def forget_what_was_locked(home):
    (Profile("headless").folder / "pnpm-lock.yaml").unlink()
    shutil.rmtree(Profile("headless").folder / "node_modules" / ".pnpm")
    shutil.rmtree(home / ".cache")


@pytest.fixture
def held(offer, tmp_path):
    """Starts an install whose rehearsal waits for `release()`, and then runs `then`."""
    started = []

    def start(then=""):
        waits = f"""
        import {{ existsSync }} from 'node:fs'
        writeFileSync('{tmp_path}/rehearsing', '')
        while (!existsSync('{tmp_path}/released')) await new Promise((resolve) => setTimeout(resolve, 50))
        """
        offer("slow", bundle("slow", top=waits, apply=then))
        (tmp_path / "rehearsing").unlink(missing_ok=True)
        started.append(
            subprocess.Popen(
                [*COMMAND, "install", "slow", "--profile", "headless", "--yes"],
                preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)],
            )
        )
        wait_until((tmp_path / "rehearsing").exists)
        return started[-1]

    start.release = (tmp_path / "released").touch
    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_patch_file_that_dsh_cannot_read_is_named(dsh):
    dsh.add("@demo/notes")
    dsh.registry.publish(bundle("@demo/notes", "1.1.0"))
    for name, file in {"demo-ocr": Profile("headless").patch_file, "notes": dsh.home / "cordis.patch.yml"}.items():
        file.write_text("[]\n- id: plan-mode\n  disabled: true\n")
        assert str(file) in assert_refused(name, IN_TROUBLE)
        file.write_text("[]\n")
    file.write_text("[]\n- id: x\n")
    assert remove("@demo/notes").returncode == 0


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_dependency_that_is_gone_is_named_and_can_be_removed(dsh, tmp_path):
    dsh.add("@demo/notes")
    del dsh.registry.releases["@demo/notes"]
    forget_what_was_locked(tmp_path)
    assert "remove @demo/notes --profile headless`" in assert_refused("demo-ocr", IN_TROUBLE)
    assert remove("@demo/notes").returncode == 0
    assert_installs("demo-ocr")


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_neighbour_is_blamed_for_its_lost_folder_and_not_for_what_a_plugin_asks_of_it(dsh, offer, tmp_path):
    (folder := tmp_path / "own").mkdir()
    (folder / "package.json").write_text('{"name": "own", "version": "1.0.0"}')
    dsh.add("@demo/notes", f"file:{folder}")
    offer("greedy", bundle("greedy", dependencies={"@demo/notes": "7"}))
    assert_refused("greedy", "no usable version of greedy")
    shutil.rmtree(folder)
    assert "remove own --profile headless`" in assert_refused("demo-ocr", IN_TROUBLE)


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_lost_lock_file_does_not_upgrade_a_neighbour_unasked(dsh, tmp_path):
    dsh.add("@demo/notes@^1.0.0")
    dsh.registry.publish(bundle("@demo/notes", "1.1.0"))
    forget_what_was_locked(tmp_path)
    assert_refused("demo-ocr", 'would also change to "@demo/notes@1.1.0"')


def test_a_plugin_whose_files_are_gone_is_mended_by_installing_it_again(dsh):
    dsh.add("@demo/notes")
    shutil.rmtree(Profile("headless").folder_of("@demo/notes"))
    assert_installs("notes")
    assert set(dsh.boot()) == {"notes"}


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_moved_store_is_named_and_the_remedy_works(dsh, tmp_path, monkeypatch):
    dsh.add("@demo/notes")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    subprocess.run(assert_refused("demo-ocr", IN_TROUBLE).split("`")[1], shell=True, check=True)
    assert_installs("demo-ocr")


def test_pnpm_9_works(dsh, use_pnpm):
    use_pnpm(9)
    assert_installs("demo-ocr")
    assert_installs("notes")
    assert remove("demo-ocr").returncode == 0
    assert set(dsh.boot()) == {"notes"}


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_half_install_is_named_and_can_be_removed(dsh, offer, tmp_path):
    offer(*(bundle(name, scripts={"postinstall": LEAVES_A_TRACE}) for name in ("half", "half-too")))
    assert dsh.run("plugin", "--profile", "headless", "add", "half", "half-too").returncode == 1
    assert "remove half --profile headless`" in assert_refused("demo-ocr", IN_TROUBLE)
    assert [remove(name).returncode for name in ("half", "half-too")] == [0, 0]
    assert_installs("demo-ocr")
    assert not (tmp_path / "script-ran").exists()


def test_a_broken_neighbour_neither_takes_the_blame_nor_hides_it(dsh, offer):
    offer(bundle("old", apply="throw new Error('old')"), "new", bundle("new", apply="throw new Error('new')"))
    dsh.add("old")
    assert_refused("new", "new@1.0.0 fails when DSH starts it")
    assert_installs("demo-ocr")


def test_a_missing_pnpm_and_a_dead_mirror_are_explained(dsh, tmp_path):
    path = os.pathsep.join(each for each in os.environ["PATH"].split(os.pathsep) if not shutil.which("pnpm", path=each))
    assert "请运行 `npm install -g pnpm`" in install("demo-ocr", env={"PATH": path, "LANG": "zh_CN.UTF-8"}).stderr
    with serve(lambda request: request.reply(503)) as address:
        assert_refused("demo-ocr", "Check the network", env={"pnpm_config_registry": address})


def test_neighbours_stay_as_the_user_left_them(dsh, offer):
    offer("mounted", bundle("mounted"), bundle("off"))
    dsh.add("off", "mounted", "@demo/notes")
    switch_off("off", "mounted")
    profile = Profile("headless")
    profile.patch_file.write_text("# mine\n- insert:\n    - id: mounted\n      name: mounted\n")
    (data := profile.folder_of("@demo/notes") / "notes.db").write_text("my notes")
    folder = data.parent.stat().st_ino

    assert_installs("demo-ocr")
    dsh.registry.publish(bundle("mounted", "1.1.0"))
    assert_installs("mounted")
    assert dsh.boot() == {"demo-ocr": "1.0.0", "mounted": "1.1.0", "notes": "1.0.0"}
    assert remove("demo-ocr").returncode == 0
    assert list(profile.installed()) == ["@demo/notes"]
    assert (data.read_text(), data.parent.stat().st_ino) == ("my notes", folder)

    before = state()
    assert f'Your own row "mounted" ({profile.patch_file}, line 3)' in remove("mounted").stderr
    assert state() == before


def test_a_plugin_that_needs_a_row_which_the_user_switched_off_is_refused(dsh, offer):
    offer("asks", bundle("asks", top="export const inject = ['userQuestions']"))
    dsh.boot()
    rows = ("user-questions", "plan-mode")
    Profile("headless").patch_file.write_text("".join(f"- {{id: {row}, disabled: true}}\n" for row in rows))
    assert_refused("asks", '"user-questions", which is switched off')


@pytest.mark.parametrize(("then", "status", "ours"), [("throw new Error('no')", 2, set()), ("", 0, {"slow"})])
def test_what_the_user_installs_meanwhile_stays(dsh, held, then, status, ours):
    dsh.add("@demo/notes")
    process = held(then)
    dsh.add("demo-ocr")
    held.release()
    assert process.wait() == status
    assert set(dsh.boot()) == {"notes", "demo-ocr", *ours}


def test_a_signal_leaves_the_profile_as_it_was_and_nothing_behind(dsh, held):
    dsh.add("@demo/notes")
    before = state()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
        process = held("throw new Error('broken')")
        process.send_signal(number)
        assert process.wait() != 0
        wait_until(lambda: not leftovers())
        assert state() == before
    assert set(dsh.boot()) == {"notes"}
