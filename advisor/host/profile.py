"""DSH's profiles and what is installed in them. Every search reads this, so it imports little."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from indexer.registry.plugin import Plugin
from indexer.registry.targets import npm_package
from lexicon.message import AdvisorError
from lexicon.printable import one_line

DEFAULT_PROFILE = "web"
STANDARD_PROFILES = ("headless", "web")  # DSH makes these from its templates on first use
RUNNING_PROFILE_VARIABLE = "ADVISOR_PROFILE_URL"

_NAME = r"(?!node_modules$)\w[\w.-]{0,63}"
# pnpm records a `github:` target as it was given, or as a URL.
_GITHUB_SPEC = r"(?:github:|[\w+]+://(?:git@)?github\.com[/:])([^#]+?)(?:\.git)?(?:#.*?(?:path:([^&]*).*)?)?"


def dsh_home() -> Path:
    named = os.environ.get("DSH_HOME", "")
    return Path(os.path.abspath(os.path.expanduser(named if named.strip() else "~/.dsh")))


def running_profile() -> str:
    """The profile of the DSH that started this process, if one did."""
    return unquote(os.environ.get(RUNNING_PROFILE_VARIABLE, "").rstrip("/").rpartition("/")[2])


class Profile:
    def __init__(self, name: str | None = None) -> None:
        self.name = (running_profile() or DEFAULT_PROFILE) if name is None else name
        if not re.fullmatch(_NAME, self.name):
            shown = repr(one_line(self.name, 80))
            raise AdvisorError(
                f"{shown} is not a profile name. Use letters, digits, dots, dashes and underscores, as in `web`.",
                f"{shown} 不是有效的 profile 名称。只能使用字母、数字、点、连字符和下划线，例如 `web`。",
            )
        self.folder = dsh_home() / "profiles" / self.name
        self.manifest_file = self.folder / "package.json"

    def check_exists(self) -> None:
        """dsh would silently create a mistyped profile."""
        if self.name not in STANDARD_PROFILES and not self.manifest_file.is_file():
            existing = (file.parent.name for file in self.folder.parent.glob("*/package.json"))
            known = ", ".join(sorted({*STANDARD_PROFILES, *existing}))
            raise AdvisorError(
                f"DSH has no profile named {self.name}. Choose one of: {known}.",
                f"DSH 没有名为 {self.name} 的 profile。可选：{known}。",
            )

    def dependencies(self) -> dict[str, str]:
        """Each package with its version or source, whether DSH loads it or not."""
        return self._read()[0]

    def installed(self) -> dict[str, str]:
        """The dependencies that DSH loads."""
        dependencies, bundles = self._read()
        return {package: spec for package, spec in dependencies.items() if package in bundles}

    def _read(self) -> tuple[dict[str, str], list[str]]:
        try:
            manifest = json.loads(self.manifest_file.read_bytes())
            dependencies = {name: str(spec) for name, spec in (manifest.get("dependencies") or {}).items()}
            return dependencies, list(manifest.get("dsh", {}).get("profile", {}).get("bundles", ()))
        except FileNotFoundError:
            return {}, []
        except (OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise AdvisorError(
                f"Can't read {self.manifest_file} ({error}). Repair or restore that file.",
                f"无法读取 {self.manifest_file}（{error}）。请修复或还原该文件。",
            ) from error


def package_of(target: str, dependencies: dict[str, str]) -> str | None:
    """The dependency that came from this target, in any version."""
    if package := npm_package(target):
        # One of that name from git, a folder or an alias is somebody else's code.
        return package if package in dependencies and ":" not in dependencies[package] else None
    source = _github_source(target)
    return next((package for package, spec in dependencies.items() if _github_source(spec) == source), None)


def installed_check(profile_name: str | None = None) -> Callable[[Plugin], bool]:
    """For the marks on a card. A profile that can't be read costs only the marks."""
    try:
        installed = Profile(profile_name).installed()
    except AdvisorError:
        installed = {}
    return lambda plugin: bool(installed and plugin.install_target and package_of(plugin.install_target, installed))


def _github_source(spec: str) -> tuple[str, str] | None:
    """The repository, and the folder in it."""
    match = re.fullmatch(_GITHUB_SPEC, spec)
    return (match[1].lower(), (match[2] or "").strip("/")) if match else None
