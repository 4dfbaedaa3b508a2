"""One boot of the user's dsh in a home that has nothing of theirs."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from advisor.host.diagnosis import excerpt
from advisor.host.dsh import Dsh, preloading, user_environment
from advisor.host.profile import ProfileFiles, mapping, profiles_folder, read_object
from advisor.host.rows import package_of
from advisor.host.scratch import Outcome, Scratch

BOOT_SECONDS = 60
_PROFILE = "rehearsal"
_WEB, _HEADLESS = "@deepseek-ai/dsh-web-app", "@deepseek-ai/dsh-headless"
# What a program needs to start at all. A proxy's address may hold a password, and is not among them.
_PASSED_ON = re.compile(
    "PATH|PATHEXT|LANG|LC_.*|TZ|TERM|SHELL|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|(?:DY)?LD_LIBRARY_PATH"
    "|NODE_COMPILE_CACHE|NODE_EXTRA_CA_CERTS|ELECTRON_RUN_AS_NODE"
)
_FOLDERS = "HOME USERPROFILE APPDATA LOCALAPPDATA TMPDIR TEMP TMP".split()
_PRIVATE = shutil.ignore_patterns(".git", ".env", ".env.*", ".npmrc")  # in a folder that the user has linked
# How DSH reports what stopped it.
_ERRORS = (
    r"(?s)failed to (?:apply|import) loader entry (?!include )\S+ \(.*?\): (.*?)\n(?:\w*Error|\s+at )",
    r"fatal (?:load failure|uncaught exception): (.*)",
    r"did not activate\n\S+: (?!pending)(.*)",
    r"Package: .*\n    (?!failed to import)(.*)",
)


class Failure(NamedTuple):
    row: str  # empty if DSH as a whole went down
    error: str = ""
    missing: tuple[str, ...] = ()  # the services that it waits for


HUNG = Failure("", "hung")


class Boot(NamedTuple):
    failures: list[Failure]
    services: dict[str, str]  # each with the row that provides it
    needs: dict[str, list[str]]  # of each row
    tools: list[str]


class Cast(NamedTuple):
    """What takes part."""

    host_bundles: list[str]
    plugins: list[str]  # packages, loaded as bundles if they are such
    modules: list[str]  # loaded by a row each, with no settings
    also_needed: list[str]  # packages that are there and not loaded
    variables: Mapping[str, str] = {}  # stand-ins, never the user's values
    configs: Mapping[str, dict[str, Any]] = {}  # likewise, by row


def boot(scratch: Scratch, dsh: Dsh, source: ProfileFiles, cast: Cast) -> Boot:
    """With copies of the packages in `source`, so that a plugin which writes beside its code changes nothing."""
    folder = scratch.subfolder()
    profile, report = ProfileFiles(folder / "dsh" / "profiles" / _PROFILE), folder / "report.json"
    profile.folder.parent.mkdir(parents=True)
    if is_out_of_dshs_reach(source):
        profile.folder.symlink_to(scratch.subfolder(), target_is_directory=True)
    profile.folder.mkdir(exist_ok=True)
    _copy_packages(source, profile, [*cast.plugins, *cast.also_needed])
    bundles = [each for each in cast.plugins if mapping(source.manifest_of(each).get("dsh")).get("bundle")]
    manifest = {
        "dependencies": dict.fromkeys(cast.plugins, "*"),
        "dsh": {"profile": {"bundles": cast.host_bundles + bundles}},
    }
    profile.manifest_file.write_text(json.dumps(manifest), "utf-8")
    if (allowed := source.folder / "compatibility.json").exists():
        shutil.copy(allowed, profile.folder)
    probe = shutil.copy(Path(__file__).with_name("probe.mjs"), folder)
    rows = [{"id": "plugin-advisor-probe", "name": Path(probe).as_uri(), "config": {"report": str(report)}}]
    rows += [{"name": module} for module in [*cast.modules, *(set(cast.plugins) - set(bundles))]]
    patch: list[object] = [{"insert": rows}, *({"id": row, "config": each} for row, each in cast.configs.items())]
    arguments = ["--no-open", "--port", "0"] if _WEB in cast.host_bundles else []
    if _HEADLESS in cast.host_bundles:  # it would call the model, and exit for want of a key
        patch.append({"id": "headless-runner", "disabled": True})
        arguments = ["rehearsal"]
    profile.patch_file.write_text(json.dumps(patch), "utf-8")
    (folder / "home").mkdir()
    outcome = scratch.run(
        [*dsh.command, "--profile", _PROFILE, *arguments],
        {**cast.variables, **_environment(dsh, folder)},
        BOOT_SECONDS,
        folder / "home",
        until=report.exists,
        terminal=not arguments,  # a terminal UI won't start without one
    )
    seen = read_object(report)
    if not seen:
        failures = [_crash(outcome)]
    else:
        failures = [
            Failure(row["id"], row.get("error", ""), tuple(row.get("missing", ())))
            for row in seen["rows"]
            if ("error" in row or "missing" in row) and not _is_gap_in_dsh(row, profile)
        ]
    failures = [each._replace(error=_without_folder(each.error, profile.folder.resolve(), folder)) for each in failures]
    needs = {row["id"]: row["needs"] for row in seen.get("rows", ())}
    return Boot(failures, seen.get("services", {}), needs, seen.get("tools", []))


def is_out_of_dshs_reach(profile: ProfileFiles) -> bool:
    """DSH 0.1 offers its packages in the folder above the profiles, which Node misses from a linked profile."""
    parents = profile.folder.resolve().parents
    return profiles_folder().resolve() not in parents and not (parents[0] / "node_modules").exists()


def _is_gap_in_dsh(row: dict[str, Any], copied: ProfileFiles) -> bool:
    """Some builds of DSH lack what a row of their own imports."""
    is_dshs = row["module"].startswith("@deepseek-ai/") and not copied.folder_of(package_of(row["module"])).exists()
    return is_dshs and not row["imported"] and "imported from" in row["error"] and _PROFILE not in row["error"]


def _crash(outcome: Outcome) -> Failure:
    if outcome.status in (None, 13):  # with 13, Node gives up on an import that can never end
        return HUNG
    if failed := next(filter(None, (re.search(sign, outcome.stderr) for sign in _ERRORS)), None):
        return Failure("", failed[1])
    table = outcome.stderr.partition("Missing services\n")[2].partition("\n\n")[0]  # 0.2's way to say it
    waits = re.findall(r"waiting for services?: (.*)\)", outcome.stderr) + re.findall(r"\S  +(.*)", table)
    if waits:
        services = Counter(", ".join(waits).split(", "))
        return Failure("", missing=tuple(service for service, _ in services.most_common()))
    said = excerpt(outcome.stderr)[1:-1] if outcome.stderr.strip() else f"it ended DSH, with status {outcome.status}"
    return Failure("", said)


def _without_folder(error: str, *folders: Path) -> str:
    """Its name means nothing to the user, and differs between two boots that fail alike."""
    for folder in folders:
        error = error.replace(folder.as_uri(), ".").replace(str(folder), ".")
    return error


def _environment(dsh: Dsh, folder: Path) -> dict[str, str]:
    environment = {name: value for name, value in user_environment().items() if _PASSED_ON.fullmatch(name.upper())}
    return {
        **environment,
        **dict.fromkeys(_FOLDERS, str(folder / "home")),
        "PATH": os.pathsep.join([os.path.dirname(dsh.command[0]), environment["PATH"]]),
        "DSH_HOME": str(folder / "dsh"),
        "DSH_TELEMETRY_DISABLED": "1",
        "ADVISOR_PORTS": str(folder),
        "NODE_OPTIONS": preloading("rehearsal/loopback.cjs"),
    }


def with_all_they_need(source: ProfileFiles, packages: Iterable[str]) -> set[str]:
    """`.pnpm` holds the code if the user has changed pnpm's layout."""
    pending, found = [*packages, ".pnpm"], set()
    while pending:
        package = pending.pop()
        if ".." not in package and package not in found and source.folder_of(package).is_dir():
            found.add(package)
            for manifest in map(read_object, source.folder_of(package).rglob("package.json")):
                for kind in ("dependencies", "optionalDependencies", "peerDependencies"):
                    pending += mapping(manifest.get(kind))
    return found


def _copy_packages(source: ProfileFiles, destination: ProfileFiles, packages: Iterable[str]) -> None:
    for package in with_all_they_need(source, packages):
        original, copy = source.folder_of(package), destination.folder_of(package)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if original.is_symlink() and ".pnpm" in os.readlink(original):
            copy.symlink_to(os.readlink(original), target_is_directory=True)
        else:
            shutil.copytree(original, copy, symlinks=True, ignore=_PRIVATE, dirs_exist_ok=True)
