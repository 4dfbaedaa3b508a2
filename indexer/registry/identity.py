"""Which code a target, a link or an installed package stands for, whatever its case, version, tag or ref.

An identity reads `npm:PACKAGE`, `github:OWNER/REPO` or `github:OWNER/REPO#path:FOLDER`, in lower case.
It is for comparing and looking up. What gets installed is always a target, which keeps its case and its pin.
"""

import posixpath
import re
from typing import Any, NewType

from indexer.registry.targets import npm_package

Identity = NewType("Identity", str)

# Every way that pnpm, a catalogue or a browser spells a repository. The second group is what follows a `#`.
_GITHUB = (
    r"(?ia)(?:github:|(?:[\w+]+://)?(?:[^/@]*@)?(?:www\.|codeload\.)?github\.com(?::\d+(?=/))?[/:])"
    r"([\w.-]{1,100}/[\w.-]{1,100}?)(?:\.git)?(?:[/?][^#]*)?(?:#(.*))?"
)


def identity_of(target: str) -> Identity | None:
    """Of an install target, with or without `npm:`, or of a GitHub address. None for anything else."""
    if not target.startswith("github:") and (package := npm_package(target.removeprefix("npm:"))):
        return npm_identity(package)
    if not (match := re.fullmatch(_GITHUB, target)):
        return None
    folders = match[2] and [part[5:] for part in match[2].split("&") if part.startswith("path:")]
    return github_identity(match[1], folders[-1] if folders else "")


def identity_of_listed(target: str) -> Identity:
    """Of a text that is known to be a target. Most need no more than a change of case."""
    if not target.startswith("github:"):
        return npm_identity(target[0] + target[1:].partition("@")[0])
    spelling = Identity(target.lower())
    return (identity_of(target) or spelling) if "#" in target or spelling.endswith(".git") else spelling


def identity_of_dependency(package: str, spec: str) -> Identity | None:
    """Of one line of a package.json's `dependencies`. None for a folder, an archive or another git host."""
    if spec.startswith("npm:"):  # an alias: the code is that of the package it names
        alias = re.match(r"npm:((?:@[\w.-]+/)?[A-Za-z_][\w.-]*|\d[\w.-]*(?=@))(?:@|$)", spec)
        return npm_identity(alias[1] if alias else package)
    if re.fullmatch(r"\w[\w.-]*/[\w.-]+(?:#.*)?", spec):  # `owner/repo` is short for GitHub
        return identity_of(f"github:{spec}")
    if ":" in spec or "/" in spec:
        return identity_of(spec) if "github" in spec.lower() else None
    return None if spec.startswith(".") or spec.endswith((".tgz", ".tar", ".tar.gz")) else npm_identity(package)


def declared_origin(manifest: dict[str, Any]) -> Identity | None:
    """The place on GitHub that a package.json names as its `repository`."""
    declared = manifest.get("repository")
    repository, _ = github_place(identity_of_dependency("", repository_address(manifest)) or "")
    folder = str(declared.get("directory") or "") if isinstance(declared, dict) else ""
    return github_identity(repository, folder) if repository else None


def repository_address(manifest: dict[str, Any]) -> str:
    declared = manifest.get("repository")
    return str((declared.get("url") if isinstance(declared, dict) else declared) or "")


def repository_in(address: str) -> str:
    """The `owner/repo` of a GitHub address or target, in its own letter case, or nothing."""
    match = re.fullmatch(_GITHUB, address)
    return match[1] if match else ""


def npm_identity(package: str) -> Identity:
    return Identity(f"npm:{package.lower()}")


def github_identity(repository: str, folder: str = "") -> Identity:
    folder = folder and posixpath.normpath(f"/{folder}").strip("/")
    return Identity(f"github:{repository}#path:{folder}".lower().removesuffix("#path:"))


def github_place(identity: str) -> tuple[str, str]:
    """The repository and the folder in it. Both are empty for an npm package."""
    repository, _, folder = identity[7:].partition("#path:") if identity.startswith("github:") else ("", "", "")
    return repository, folder
