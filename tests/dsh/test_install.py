"""Good plugins through the real dsh and pnpm: installed, upgraded and removed."""

import json
import os
import re
import shutil
import time
from datetime import UTC, datetime

import pytest

from advisor.host.profile import Profile
from tests.dsh.registry import LEAVES_A_TRACE, bundle, library
from tests.dsh.steps import assert_installs, assert_refused, install, remove, state
from tests.dsh.tools import tools_folder


def test_plugins_from_npm_and_git_are_pinned_loaded_and_removed(dsh, offer):
    commit = dsh.github.push("demo/plain", bundle("its-own-name"))
    dsh.github.push("demo/monorepo", bundle("demo-one"), path="plugins/one")
    offer("notes=@demo/notes", "plain=github:demo/plain", "one=github:demo/monorepo#main&path:plugins/one")

    done = assert_installs("notes")
    assert done.stdout.startswith("Installed @demo/notes@1.0.0 in the profile headless.")
    assert ("Restart DSH" in done.stdout) == dsh.is_old
    assert "Trying it in a scratch DSH" in done.stderr
    assert f"its-own-name (github:demo/plain#{commit})" in assert_installs("plain").stdout
    assert_installs("one")
    assert Profile("headless").dependencies()["@demo/notes"] == "1.0.0"
    dsh.add("demo-ocr")  # dsh and pnpm can carry on from what we leave
    assert set(dsh.boot()) == {"notes", "its-own-name", "demo-one", "demo-ocr"}

    assert "already installed" in assert_installs("plain").stdout
    assert remove("its-own-name").returncode == 0
    assert set(dsh.boot()) == {"notes", "demo-one", "demo-ocr"}
    assert not Profile("headless").folder_of("its-own-name").exists()


def test_installing_again_takes_the_newest_release_that_fits_and_works(dsh, offer):
    def release(version, **fields):
        checks = f"import lib from 'lib'; if (lib !== '{version}') throw new Error('the wrong lib')"
        dsh.registry.publish(library("lib", version))
        return bundle("grows", version, top=checks, dependencies={"lib": version}, **fields)

    offer("grows", release("1.0.0"))
    assert_installs("grows")
    dsh.registry.publish(release("1.1.0"), release("2.0.0-beta.1"), release("2.0.0", engines={"dsh": ">=7"}))
    done = assert_installs("grows")
    assert "Installed grows@1.1.0 in the profile headless. Restart DSH" in done.stdout
    assert "A newer release, 2.0.0, exists, but does not fit your DSH." in done.stdout

    dsh.registry.publish(release("3.0.0", apply="throw new Error('version 3 is broken')"))
    assert_refused("grows", "version 3 is broken")
    assert dsh.boot() == {"grows": "1.1.0"}


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_git_upgrade_that_keeps_its_version_number_arrives(dsh, offer):
    dsh.github.push("demo/plain", bundle("plain"))
    offer("plain=github:demo/plain")
    assert_installs("plain")
    dsh.github.push("demo/plain", {"index.js": bundle("plain", "changed")["index.js"]})
    assert_installs("plain")
    assert dsh.boot() == {"plain": "changed"}


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_release_of_today_waits_as_it_would_with_pnpm(dsh):
    dsh.registry.publish(bundle("demo-ocr", "1.1.0"), time=datetime.now(UTC).isoformat())
    asked = install("demo-ocr", yes=False, input="n\n").stderr
    assert asked.startswith("Install demo-ocr@1.0.0 into")
    assert "1.1.0, exists, but is so recent" in asked
    assert "demo-ocr@1.1.0" in assert_installs("demo-ocr", env={"pnpm_config_minimum_release_age": "0"}).stdout


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_the_remedy_for_a_blocked_script_works(dsh, offer, tmp_path):
    dsh.github.push("demo/prepared", bundle("prepared", scripts={"prepare": LEAVES_A_TRACE}))
    offer("prepared=github:demo/prepared", "scripted", bundle("scripted", scripts={"postinstall": LEAVES_A_TRACE}))
    dsh.boot()
    with (Profile("headless").folder / "pnpm-workspace.yaml").open("a") as workspace:
        lines = [re.search(r"add `(.*?)` under", assert_refused(name))[1] for name in ("scripted", "prepared")]
        assert not (tmp_path / "script-ran").exists()
        workspace.write("allowBuilds:\n" + "".join(f"  {line}\n" for line in lines))
    assert_installs("scripted")
    assert_installs("prepared")
    assert (tmp_path / "script-ran").exists()


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_a_profiles_own_mirror_and_login_are_used(dsh, monkeypatch):
    dsh.boot()
    address, dsh.registry.token = os.environ["npm_config_registry"], "letmein"  # noqa: SIM112
    assert_refused("notes", "refused access")
    for variable in ("npm_config_registry", "pnpm_config_registry"):
        monkeypatch.setenv(variable, f"{address}/elsewhere")
    lines = f"@demo:registry={address}/\n{address.removeprefix('http:')}/:_authToken=letmein\n"
    (Profile("headless").folder / ".npmrc").write_text(lines)
    assert_installs("notes")


def test_a_dsh_behind_npx_or_a_shim_that_needs_the_users_home_is_rehearsed(dsh, tmp_path):
    shim = tmp_path / "shim"
    shim.write_text('#!/bin/sh\nexec "$HOME/bin/dsh" "$@"\n')
    shim.chmod(0o700)
    command = "npx @deepseek-ai/dsh" if dsh.is_old else str(shim)
    assert_installs("demo-ocr", env={"PLUGIN_ADVISOR_DSH_COMMAND": command}, cwd=tools_folder() / "dsh")


def test_each_versions_standard_profiles_are_known(dsh):
    for profile in ("acp", "sdk", "sdk-minimal"):
        done = install("demo-ocr", profile)
        assert ("has no profile named" in done.stderr) if dsh.is_old else done.returncode == 0, done.stderr
        assert Profile(profile).patch_file.exists() != dsh.is_old


def test_a_terminal_ui_is_rehearsed_as_one_and_a_web_plugin_does_not_pass_for_it(dsh, offer):
    offer(
        "tui",
        bundle("tui", apply="if (!process.stdin.isTTY) throw new Error('no terminal'); console.log('x'.repeat(1e5))"),
        "page",
        bundle("page", top="export const inject = ['webServer']"),
    )
    dsh.add("demo-ocr", profile="term")
    assert_installs("tui", "term")
    assert_refused("page", '"webServer", which nothing in the profile term', "term")
    assert_installs("page", "web")


def test_a_plugin_that_builds_on_a_neighbour_installs_and_keeps_it_there(dsh, offer, tmp_path):
    fresh = "if (process.env.HOME !== '%s' && existsSync(new URL('login', import.meta.url))) throw new Error('leak')"
    top = "import { existsSync } from 'node:fs'\n" + fresh % tmp_path
    offer("store", bundle("store", top=top, apply="ctx.provide('demoStore', { get: () => 1 })"))
    offer("shelf", bundle("shelf", top="export const inject = ['demoStore']", apply="ctx.demoStore.get()"))
    dsh.add("store")
    (login := Profile("headless").folder_of("store") / "login").touch()
    assert_installs("shelf")
    assert login.exists()
    before = state()
    assert "shelf needs the installed store" in remove("store").stderr
    dsh.registry.publish(bundle("store", "2.0.0"))
    assert_refused("store", "shelf needs the installed store")
    assert state() == before
    assert set(dsh.boot()) == {"store", "shelf"}


def test_a_plugin_that_lacks_its_key_says_so_and_installs_once_dsh_has_it(dsh, offer, tmp_path):
    trips = f"writeFileSync('{tmp_path}/' + process.env.WEATHER_API_KEY.trim(), '')"
    offer("weather", bundle("weather", apply=trips))
    refusal = assert_refused("weather", 'It asked for: "WEATHER_API_KEY"')
    assert "install npm:weather --profile headless --configured`" in refusal
    assert "Tell its author" not in refusal

    dsh.home.mkdir(exist_ok=True)
    (dsh.home / ".env").write_text("WEATHER_API_KEY=private\n")
    assert_installs("weather")
    assert not (tmp_path / "private").exists()
    assert dsh.boot() == {"weather": "1.0.0"}
    assert (tmp_path / "private").exists()


def test_the_users_settings_let_a_plugin_in_and_keep_out_a_release_that_rejects_them(dsh, offer):
    schema = "import z from '@deepseek-ai/schemastery'; export const Config = z.object({ city: z.%s().required() })"
    offer("city", bundle("city", top=schema % "string"))
    dsh.run("--profile", "headless", "--dump-config")
    Profile("headless").patch_file.write_text("- id: city\n  config: {city: Oslo}\n")
    assert_installs("city")
    dsh.registry.publish(bundle("city", "2.0.0", top=schema % "number"))
    assert "$.city expected number" in assert_refused("city", "does not accept the settings")


def test_a_running_web_app_follows_as_the_result_says(dsh):
    with dsh.web():
        said = assert_installs("demo-ocr", "web").stdout
        assert ("Restart DSH" if dsh.is_old else "with no restart") in said
        deadline = time.monotonic() + (5 if dsh.is_old else 120)
        while not dsh.loaded() and time.monotonic() < deadline:
            time.sleep(0.1)
        assert bool(dsh.loaded()) != dsh.is_old


def test_a_profile_kept_among_dotfiles_with_local_plugins_stays_linked(dsh, tmp_path):
    profile, dotfiles = Profile("headless"), tmp_path / "我的 dotfiles"
    (dotfiles / "mine").mkdir(parents=True)
    (dotfiles / "mine" / "index.js").write_text("export function apply() {}")
    for name in ("package.json", "cordis.patch.yml"):
        (dotfiles / "mine" / name).write_text(bundle("mine")[name])
    dsh.boot()
    shutil.move(profile.folder, dotfiles / "headless")
    profile.folder.symlink_to(dotfiles / "headless")
    dsh.add(f"link:{dotfiles / 'mine'}")
    manifest = json.loads(profile.manifest_file.read_bytes()) | {"description": "我的"}
    manifest["dependencies"]["mine"] = "link:../mine"
    (dotfiles / "manifest.json").write_text(json.dumps(manifest))
    profile.manifest_file.unlink()
    profile.manifest_file.symlink_to(dotfiles / "manifest.json")

    if dsh.is_old:
        assert_refused("demo-ocr", f"Make {dotfiles / 'node_modules'} a link to")
    (dotfiles / "node_modules").symlink_to(dsh.home / "profiles" / "node_modules")
    assert_installs("demo-ocr")
    assert profile.manifest_file.is_symlink()
    assert json.loads(profile.manifest_file.read_bytes())["description"] == "我的"
    assert sorted(os.listdir(dotfiles)) == ["headless", "manifest.json", "mine", "node_modules"]
    assert (profile.folder_of("mine").resolve(), set(dsh.boot())) == (dotfiles / "mine", {"demo-ocr"})
