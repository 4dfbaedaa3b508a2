"""A stand-in for `dsh plugin`, for the tests of what we ask of it. tests/dsh runs the real one."""

import json
import os
import sys
import time
from pathlib import Path

COMMAND = f'"{sys.executable}" "{__file__}"'


def write_profile(name="web", bundles=None, **dependencies):
    folder = Path(os.environ["DSH_HOME"], "profiles", name)
    folder.mkdir(parents=True, exist_ok=True)
    loaded = ["@deepseek-ai/dsh-base", *(dependencies if bundles is None else bundles)]
    manifest = {"dependencies": dependencies, "dsh": {"profile": {"bundles": loaded}}}
    (folder / "package.json").write_text(json.dumps(manifest), encoding="utf-8")
    return folder / "package.json"


def changes():
    """Each add and remove so far, as (profile, verb, target)."""
    log = Path(os.environ["DSH_HOME"], "calls.jsonl")
    return [tuple(json.loads(line)) for line in log.read_text().splitlines()] if log.exists() else []


def _plugin(profile, verb, target):
    home = Path(os.environ["DSH_HOME"])
    manifest = home / "profiles" / profile / "package.json"
    dependencies = json.loads(manifest.read_bytes())["dependencies"] if manifest.exists() else {}
    if verb == "remove":
        del dependencies[target]
    elif target.startswith("github:"):
        dependencies["from-git"] = target
    else:
        dependencies[target[0] + target[1:].partition("@")[0]] = "^1.0.0"
    write_profile(profile, **dependencies)
    with (home / "calls.jsonl").open("a") as log:
        print(json.dumps([profile, verb, target]), file=log)
    print(os.environ.get("FAKE_DSH_OUTPUT", "Progress: done"), flush=True)
    time.sleep(int(os.environ.get("FAKE_DSH_SLEEP", 0)))
    sys.exit(int(os.environ.get("FAKE_DSH_STATUS", 0)))


if __name__ == "__main__" and sys.argv[1] == "plugin" and sys.argv[4] in ("add", "remove"):
    _plugin(*sys.argv[3:])
