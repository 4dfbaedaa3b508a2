"""`install` and `remove` through the real dsh and pnpm."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from advisor.host.dsh import Dsh
from advisor.host.load_check import load_failure
from advisor.host.profile import Profile
from tests.dsh.registry import LEAVES_A_TRACE, bundle
from tests.support import run, serve


def install(name, **options):
    return run("install", name, "--profile", "headless", "--yes", **options)


def state():
    folder = Profile("headless").folder
    names = ("package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", "cordis.patch.yml")
    files = [*(folder / name for name in names), *folder.glob("node_modules/**/package.json")]
    return {str(file.relative_to(folder)): file.read_bytes() for file in files if file.exists()}


@pytest.fixture
def repositories(dsh, tmp_path):
    """Local repositories that git takes for GitHub's."""
    monorepo = {f"plugins/one/{name}": text for name, text in bundle("demo-one").items()}
    prepared = bundle("demo-prepared", scripts={"prepare": LEAVES_A_TRACE})
    for name, files in {
        "from-git": bundle("its-own-name"),
        "monorepo": monorepo,
        "prepared": prepared,
    }.items():
        folder = tmp_path / "github" / "demo" / f"{name}.git"
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        for command in (
            "init -b main",
            "add .",
            "-c user.name=t -c user.email=t@example.org commit -m first",
        ):
            subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
    prefixes = (
        "https://github.com/",
        "ssh://git@github.com/",
        "git+ssh://git@github.com/",
        "git@github.com:",
    )
    rewrites = "".join(f"insteadOf = {prefix}\n" for prefix in prefixes)
    (tmp_path / ".gitconfig").write_text(f'[url "{(tmp_path / "github").as_uri()}/"]\n{rewrites}')


@pytest.mark.parametrize(
    ("name", "package"),
    [("notes", "@demo/notes"), ("from-git", "its-own-name"), ("from-monorepo", "demo-one")],
)
def test_a_plugin_is_installed_loaded_marked_and_removed(dsh, repositories, name, package):
    done = install(name)
    assert f"Installed {package} in the profile headless. Restart DSH" in done.stdout, done.stderr
    run("attach")
    assert "installed]" in dsh.have_agent_call(query=name, limit=1)
    assert (dsh.home / f"loaded-{package.rpartition('/')[2]}").exists()

    assert run("remove", package, "--profile", "headless", "--yes").returncode == 0
    assert Profile("headless").dependencies() == {}


@pytest.mark.parametrize("name", ["demo-scripted", "prepared"])
def test_the_remedy_for_a_blocked_script_works(dsh, repositories, name):
    dsh.boot()
    line = re.search(r"add `(.*?)` under allowBuilds", install(name).stderr)[1]
    with (Profile("headless").folder / "pnpm-workspace.yaml").open("a") as workspace:
        workspace.write(f"allowBuilds:\n  {line}\n")
    assert install(name).returncode == 0
    assert (dsh.home / "script-ran").exists()


def test_dsh_command_can_be_npx(dsh):
    *_, installed = os.environ["REAL_DSH_PATH"].split(os.pathsep)
    variables = {
        "PATH": os.environ["PATH"].replace(installed + os.pathsep, ""),
        "PLUGIN_ADVISOR_DSH_COMMAND": "npx @deepseek-ai/dsh",
    }
    done = install("demo-ocr", env=variables, cwd=Path(installed).parent.parent)  # where npx finds the pinned one
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("demo-missing", "was not found"),
        ("notes-future", "no usable version"),
        ("demo-library", "declares no dsh.bundle"),
        ("demo-scripted", '`"demo-scripted": true` under allowBuilds'),
        ("demo-needs-scripted", '`"demo-scripted": true` under allowBuilds'),
        ("prepared", 'add `"demo-prepared@git+'),
        ("vanished", "git could not fetch"),
        ("demo-unloadable", "no-such-module"),
        ("demo-bad-patch", "would stop DSH from starting"),
        ("demo-clashing", "duplicate loader entry id"),
        ("notes-next", "version 2 is broken"),
    ],
)
def test_a_failure_is_explained_and_leaves_the_profile_as_it_was(dsh, repositories, name, cause):
    assert install("notes").returncode == 0
    before = state()
    failed = install(name)
    assert (failed.returncode, failed.stdout) == (2, "")
    assert cause in failed.stderr.splitlines()[-1]
    assert state() == before
    assert not (dsh.home / "script-ran").exists()

    assert install("demo-ocr").returncode == 0
    dsh.boot()
    assert (dsh.home / "loaded-notes").exists()


def test_a_failed_first_install_leaves_no_profile(dsh):
    assert install("demo-scripted").returncode == 2
    assert not Profile("headless").folder.exists()


def test_a_half_install_in_a_profile_that_pnpm_never_saw_is_undone(dsh):
    dsh.boot()
    before = state()
    assert "The profile is as it was" in install("demo-scripted").stderr
    assert state() == before
    assert install("demo-ocr").returncode == 0


def test_the_load_check_passes_bundles_that_do_boot(dsh):
    for package in ("@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"):
        assert load_failure(Dsh.find(""), Profile("web"), package) is None


def test_a_half_install_made_without_us_is_named_and_can_be_removed(dsh):
    assert dsh.run("plugin", "--profile", "headless", "add", "demo-scripted").returncode == 1
    before = state()
    assert "plugin-advisor remove demo-scripted --profile headless" in install("demo-ocr").stderr
    assert state() == before
    assert run("remove", "demo-scripted", "--profile", "headless", "--yes").returncode == 0
    assert install("demo-ocr").returncode == 0


def test_a_missing_pnpm_is_explained_in_the_users_language(dsh, tmp_path):
    (tmp_path / "bin").mkdir()
    for program in ("node", "dsh"):
        (tmp_path / "bin" / program).symlink_to(os.path.realpath(shutil.which(program)))
    failed = install("demo-ocr", env={"PATH": str(tmp_path / "bin"), "LANG": "zh_CN.UTF-8"})
    assert failed.returncode == 2
    assert "请运行 `npm install -g pnpm`" in failed.stderr


def test_an_unreachable_npm_registry_is_explained(dsh):
    with serve(lambda request: request.reply(503)) as address:
        failed = install("demo-ocr", env={"npm_config_registry": address, "pnpm_config_registry": address})
    assert "Check the network" in failed.stderr


def test_removing_beside_half_installs_leaves_a_profile_that_boots(dsh):
    assert install("demo-ocr").returncode == 0
    dsh.run("plugin", "--profile", "headless", "add", "demo-scripted", "demo-scripted-too")
    for package in ("demo-ocr", "demo-scripted", "demo-scripted-too"):
        done = run("remove", package, "--profile", "headless", "--yes")
        assert done.returncode == 0, done.stderr
        dsh.boot()
    assert Profile("headless").dependencies() == {}
    assert not (dsh.home / "script-ran").exists()
