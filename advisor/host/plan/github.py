"""The commit of a `github:` target, and its package.json, through the user's own git."""

import json
import shutil
from contextlib import suppress

from advisor.host import diagnosis
from advisor.host.dsh import TIMEOUT_SECONDS, user_environment
from advisor.host.plan.change import Pinned
from advisor.host.profile import Profile, mapping
from advisor.host.scratch import Outcome, Scratch
from indexer.registry.targets import github_repository, is_target, npm_package
from lexicon.message import AdvisorError


def pin_github(scratch: Scratch, target: str, profile: Profile, *, in_its_history: bool = False) -> Pinned:
    """GitHub also serves a fork's commits under a repository's name. `in_its_history` refuses those."""
    repository, parts = github_repository(target), [part for part in target.partition("#")[2].split("&") if part]
    ref = next((part for part in parts if not part.startswith("path:")), "")
    paths = [part for part in parts if part != ref]
    if not (program := shutil.which("git")):
        raise diagnosis.explain(diagnosis.NEEDS_GIT, target, profile, Outcome(None, "", ""))
    clone = scratch.subfolder()

    def git(*arguments: str) -> Outcome:
        return scratch.run([program, *arguments], user_environment(), TIMEOUT_SECONDS, clone)

    # Without the files, and with the history only if a ref may be anywhere in it.
    options = ["clone", "--quiet", "--bare", "--filter=blob:none", *([] if ref else ["--depth=1"])]
    found = git(*options, f"https://github.com/{repository}.git", ".")
    if found.status == 0 or git(*options, f"git@github.com:{repository}.git", ".").status == 0:  # as pnpm tries
        found = git("rev-parse", "--verify", f"{ref or 'HEAD'}^{{commit}}")
    if found.status != 0 or (in_its_history and not git("for-each-ref", "--contains", ref).stdout.strip()):
        raise diagnosis.explain(diagnosis.GIT_FAILED, target, profile, found)
    commit, manifest = found.stdout.strip(), {}
    file = "/".join([*(path.removeprefix("path:").strip("/") for path in paths), "package.json"])
    shown = git("cat-file", "blob", f"{commit}:{file}")
    if shown.status != 0 and git("rev-parse", "--verify", f"{commit}:{file}").status == 0:
        raise diagnosis.explain(diagnosis.GIT_FAILED, target, profile, shown)
    with suppress(ValueError):
        manifest = mapping(json.loads(shown.stdout.removeprefix("\ufeff")))
    package = str(manifest.get("name") or "")
    if not is_target(package) or npm_package(package) != package:
        raise AdvisorError(
            f"{target} has no {file} that names a package, so it is not a DSH plugin. See its page for how to use it.",
            f"{target} 没有写明包名的 {file}，因此不是 DSH 插件。请查看它的页面了解正确用法。",
        )
    return Pinned("&".join([f"github:{repository}#{commit}", *paths]), package, manifest, commit)
