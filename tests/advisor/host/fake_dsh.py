"""A stand-in for dsh and pnpm, for the tests of what we ask of them. tests/dsh runs the real ones."""

import json
import os
import shutil
import sys
import time
from pathlib import Path


def put_on_path(folder, monkeypatch):
    folder.mkdir()
    for program in ("dsh", "pnpm"):
        command = f'"{sys.executable}" -S "{__file__}" {program}'
        (folder / f"{program}.cmd").write_text(f"@{command} %*")
        (folder / program).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / program).chmod(0o700)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def write_profile(name="web", bundles=None, **dependencies):
    folder = Path(os.environ["DSH_HOME"], "profiles", name)
    folder.mkdir(parents=True, exist_ok=True)
    loaded = ["@deepseek-ai/dsh-base", *(dependencies if bundles is None else bundles)]
    manifest = {"dependencies": dependencies, "dsh": {"profile": {"bundles": loaded}}}
    (folder / "package.json").write_text(json.dumps(manifest), encoding="utf-8")
    return folder / "package.json"


def changes():
    """Each add and remove that pnpm was asked for, with its spec."""
    log = Path(os.environ["DSH_HOME"], "calls.jsonl")
    return [tuple(json.loads(line)) for line in log.read_text().splitlines()] if log.exists() else []


def _manifest(spec):
    """Every package exists. FAKE_MANIFEST adds to what it says."""
    name, _, version = ("from-git", "", "") if spec.startswith("github:") else spec[1:].partition("@")
    name = name if spec.startswith("github:") else spec[0] + name
    manifest = {"name": name, "version": version or "1.0.0", "dsh": {"bundle": {"patch": "p.yml"}}}
    return manifest | json.loads(os.environ.get("FAKE_MANIFEST", "{}"))


def _pnpm(verb, spec, *_):
    package, profile = _manifest(spec), json.loads(Path("package.json").read_bytes()) if verb != "view" else {}
    if verb == "view":
        return print(json.dumps(package))
    folder = Path("node_modules", package["name"])
    shutil.rmtree(folder, ignore_errors=True)
    if verb == "remove":
        del profile["dependencies"][spec]
    else:
        profile["dependencies"][package["name"]] = spec if spec.startswith("github:") else package["version"]
        folder.mkdir(parents=True)
        (folder / "package.json").write_text(json.dumps(package | json.loads(os.environ.get("FAKE_FETCHED", "{}"))))
    Path("package.json").write_text(json.dumps(profile))
    with Path(os.environ["DSH_HOME"], "calls.jsonl").open("a") as log:
        print(json.dumps([verb, spec]), file=log)
    print(os.environ.get("FAKE_PNPM_OUTPUT", "Progress: done"), flush=True)
    time.sleep(int(os.environ.get("FAKE_PNPM_SLEEP", 0)))
    return sys.exit(int(os.environ.get("FAKE_PNPM_STATUS", 0)))


def _dsh(*arguments):
    if arguments == ("--version",):
        return print("0.1.0-rc.8")
    folder = Path(os.environ["DSH_HOME"], "profiles", arguments[1])
    if "--dump-config" in arguments:
        return folder.exists() or write_profile(arguments[1])
    probe = json.loads((folder / "cordis.patch.yml").read_bytes())[0]["insert"][0]
    (folder / "report").write_text('{"rows": []}')
    return (folder / "report").rename(probe["config"]["report"])


if __name__ == "__main__":
    {"dsh": _dsh, "pnpm": _pnpm}[sys.argv[1]](*sys.argv[2:])
