"""A change to Desktop's profile, as calls that the consent script makes to DSH's `pluginManager`."""

from typing import Any

from advisor.host.diagnosis import excerpt
from advisor.host.plan.change import Change
from advisor.host.profile import mapping
from lexicon.message import AdvisorError


def manager_calls(change: Change) -> dict[str, list[list[Any]]]:
    """`steps` run until one fails, and `undo` runs if one does. Each is a method with its arguments."""
    package, profile = change.package, change.profile
    remove = ["removeBundle", package]
    if not change.pinned:
        return {"steps": [remove], "undo": []}
    install = ["installBundle", change.pinned.spec, {"saveExact": True, "enabled": change.enable}]
    if change.replaces is None:
        return {"steps": [install], "undo": [remove]}  # one that fails to start stays installed
    # It upgrades nothing in place.
    version = profile.manifest_of(package).get("version", change.replaces)
    earlier = change.replaces if ":" in change.replaces else f"{package}@{version}"
    restore = ["installBundle", earlier, {"saveExact": True, "enabled": package in profile.bundles()}]
    return {"steps": [remove, install], "undo": [remove, restore]}


def needs_restart(change: Change, results: list[Any]) -> bool:
    """Raises if a step failed."""
    for result in map(mapping, results):
        if result.get("application") not in ("applied", "restart-required"):
            error = mapping(result.get("error"))
            said = excerpt(str(error.get("diagnostic") or error.get("code") or result.get("application")))
            raise AdvisorError(
                f"DSH's plugin manager could not {change.action} {change.package}: {said}. "
                "Check the plugin on Desktop's plugin page, and try again.",
                f"DSH 的插件管理器未能完成对 {change.package} 的操作：{said}。请在桌面版的插件页面检查后重试。",
            )
    return any(result["application"] == "restart-required" for result in results)
