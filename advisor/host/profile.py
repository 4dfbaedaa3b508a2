"""DSH's profiles and what is installed in them. Every search reads this, so it imports little."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from indexer.registry.identity import identity_of_dependency
from indexer.registry.plugin import Plugin
from lexicon.message import AdvisorError
from lexicon.printable import one_line

DEFAULT_PROFILE = "web"
DESKTOP_PROFILE = "desktop"
RUNNING_PROFILE_VARIABLE = "ADVISOR_PROFILE_URL"
PATCH_NAME = "cordis.patch.yml"

_NAME = r"(?!node_modules$)\w[\w.-]{0,63}"


def dsh_home() -> Path:
    named = os.environ.get("DSH_HOME", "")
    return Path(os.path.abspath(os.path.expanduser(named if named.strip() else "~/.dsh")))


def profiles_folder() -> Path:
    return dsh_home() / "profiles"


def profile_names() -> list[str]:
    return sorted(file.parent.name for file in profiles_folder().glob("[!.]*/package.json"))


def running_profile() -> str:
    """The profile of the DSH that started this process, if one did."""
    return unquote(os.environ.get(RUNNING_PROFILE_VARIABLE, "").rstrip("/").rpartition("/")[2])


class ProfileFiles:
    """A folder that is laid out as a profile."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest_file, self.patch_file = folder, folder / "package.json", folder / PATCH_NAME

    def dependencies(self) -> dict[str, str]:
        """Each package with its version or source, whether DSH loads it or not."""
        return self._read()[0]

    def bundles(self) -> list[str]:
        """What DSH loads: its own bundles, and the plugins that are switched on."""
        return self._read()[1]

    def installed(self) -> dict[str, str]:
        """The dependencies that DSH loads."""
        dependencies, bundles = self._read()
        return {package: spec for package, spec in dependencies.items() if package in bundles}

    def folder_of(self, package: str) -> Path:
        return self.folder / "node_modules" / package

    def manifest_of(self, package: str) -> dict[str, Any]:
        return read_object(self.folder_of(package) / "package.json")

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


class Profile(ProfileFiles):
    def __init__(self, name: str | None = None) -> None:
        self.name = (running_profile() or DEFAULT_PROFILE) if name is None else name
        if not re.fullmatch(_NAME, self.name):
            shown = repr(one_line(self.name, 80))
            raise AdvisorError(
                f"{shown} is not a profile name. Use letters, digits, dots, dashes and underscores, as in `web`.",
                f"{shown} 不是有效的 profile 名称。只能使用字母、数字、点、连字符和下划线，例如 `web`。",
            )
        self.is_desktop = self.name.lower() == DESKTOP_PROFILE
        super().__init__(profiles_folder() / self.name)

    @property
    def option(self) -> str:
        """What a command needs to mean this profile."""
        return "" if self.name == DEFAULT_PROFILE else f" --profile {self.name}"

    def allows_anyway(self, package: str, version: str, dsh_version: str) -> bool:
        """Whether the user has taken the risk of a release that doesn't fit, with dsh's `allow-version`."""
        allowed = read_object(self.folder / "compatibility.json").get(f"{package}@{version}")
        return isinstance(allowed, list) and dsh_version in allowed

    def check_exists(self, standard: tuple[str, ...] = ("headless", DEFAULT_PROFILE)) -> None:
        """dsh would silently create a mistyped profile. It makes the standard ones on first use."""
        if self.name not in standard and not self.manifest_file.is_file():
            known = ", ".join(sorted({*standard, *profile_names()}))
            raise AdvisorError(
                f"DSH has no profile named {self.name}. Choose one of: {known}.",
                f"DSH 没有名为 {self.name} 的 profile。可选：{known}。",
            )


def read_object(file: Path) -> dict[str, Any]:
    """Empty if the file is missing or is not a JSON object."""
    try:
        return mapping(json.loads(file.read_bytes()))
    except OSError, ValueError, RecursionError:
        return {}


def mapping(value: object) -> dict[str, Any]:
    """A field of someone else's package.json can be of any type."""
    return value if isinstance(value, dict) else {}


def installed_check(profile_name: str | None = None) -> Callable[[Plugin], bool]:
    """For the marks on a card. A profile that can't be read costs only the marks."""
    try:
        installed = {identity_of_dependency(*each) for each in Profile(profile_name).installed().items()}
    except AdvisorError:
        installed = set()
    return lambda plugin: bool(installed) and not installed.isdisjoint(plugin.identities)
