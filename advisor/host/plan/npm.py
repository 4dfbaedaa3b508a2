"""The release of an npm package to install, from the user's own mirror."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from typing import Any

from advisor.host.diagnosis import diagnose
from advisor.host.plan.change import Pinned
from advisor.host.pnpm import run_pnpm
from advisor.host.profile import Profile, mapping
from advisor.host.scratch import Outcome, Scratch
from indexer.registry.compatibility import newest_first, satisfies, version_key
from indexer.registry.targets import npm_package
from lexicon.message import Message

MAX_RELEASES = 40  # each costs a run of pnpm
_AT_ONCE = 4
_DEFAULT_WAIT_MINUTES = 1440  # pnpm 11's own; naming an exact version would get round it
_LONGEST_WAIT_SECONDS = 90 * 86400


def pin_npm(scratch: Scratch, target: str, profile: Profile, fits: Callable[[Pinned], bool]) -> Pinned:
    """The newest release that fits; if none does, the newest."""
    package = npm_package(target) or target
    folder = profile.folder if profile.folder.is_dir() else scratch.folder  # for its .npmrc

    def view(spec: str) -> Pinned:
        outcome = run_pnpm(scratch, folder, "view", spec, "--json")
        if outcome.status != 0 or not (manifest := _manifest_in(outcome)):
            raise diagnose(outcome, target, profile)
        return Pinned(f"{package}@{manifest['version']}", package, manifest)

    newest = view(target)
    versions = _candidates(newest, target.removeprefix(package).removeprefix("@"))
    ages = {version: _age_seconds(mapping(newest.manifest.get("time")).get(version)) for version in versions}
    wait = 0
    if len(versions) > 1 and min(ages.values()) < _LONGEST_WAIT_SECONDS:
        minutes = run_pnpm(scratch, folder, "config", "get", "minimumReleaseAge").stdout.strip()
        wait = 60 * (int(minutes) if minutes.isdigit() else _DEFAULT_WAIT_MINUTES)
    versions = sorted(versions, key=lambda version: ages[version] < wait)[:MAX_RELEASES]

    def release(version: str) -> Pinned:
        return newest if version == newest.version else view(f"{package}@{version}")

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for batch in (versions[:1], *(versions[at : at + _AT_ONCE] for at in range(1, len(versions), _AT_ONCE))):
            if chosen := next(filter(fits, pool.map(release, batch)), None):
                return chosen if chosen is newest else chosen._replace(remarks=(passed_over(newest, fits(newest)),))
    return newest


def _manifest_in(outcome: Outcome) -> dict[str, Any]:
    """Before version 11 pnpm asks npm, which lists every release in a range."""
    with suppress(ValueError):
        answer = json.loads(outcome.stdout[max(0, outcome.stdout.find("\n{")) :])
        manifests = {str(each.get("version")): each for each in map(mapping, _listed(answer))}
        return next((manifests[version] for version in newest_first(manifests)), {})
    return {}


def _candidates(newest: Pinned, wanted: str) -> list[str]:
    """It and the releases before it that the target allows. A prerelease stands in only for a prerelease."""
    top = version_key(newest.version)
    assert top
    range_ = "*" if wanted in ("", "latest") else wanted  # another tag is no range, and allows no other
    others = [
        version
        for version in newest_first(map(str, _listed(newest.manifest.get("versions"))))
        if (key := version_key(version)) and key < top and key[1] >= top[1] and satisfies(version, range_)
    ]
    return [newest.version, *others]


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _age_seconds(published: object) -> float:
    try:
        return time.time() - datetime.fromisoformat(str(published)).timestamp()
    except ValueError:
        return float("inf")


def passed_over(newest: Pinned, fits: bool) -> Message:
    if fits:
        return Message(
            f"A newer release, {newest.version}, exists, but is so recent that pnpm still holds it back.",
            f"有更新的版本 {newest.version}，但它发布不久，pnpm 暂不安装。",
        )
    return Message(
        f"A newer release, {newest.version}, exists, but does not fit your DSH.",
        f"有更新的版本 {newest.version}，但它与你的 DSH 不兼容。",
    )
