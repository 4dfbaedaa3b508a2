"""A plugin that started in the rehearsal, against the rest of the profile, which was left out of it."""

from collections.abc import Callable

from advisor.host.diagnosis import quoted
from advisor.host.rehearsal.boot import Boot
from advisor.host.rehearsal.composition import Composition
from advisor.host.rehearsal.declarations import declarations_in
from lexicon.message import AdvisorError


def check_provides_nothing_twice(composition: Composition, label: str, seen: Boot) -> None:
    neighbours = composition.neighbours
    services = {service for service, row in seen.services.items() if row in composition.own_ids}
    tools = declarations_in(composition.draft.folder_of(composition.change.package)).tools.intersection(seen.tools)
    for neighbour, has in neighbours.items():
        for name in sorted(services & has.services | tools & has.tools):
            raise AdvisorError(
                f"{label} clashes with the installed {neighbour}: both provide {quoted(name)}. "
                "Remove that one first, or choose another plugin.",
                f"{label} 与已安装的 {neighbour} 冲突：两者都提供 {quoted(name)}。请先卸载后者，或另选插件。",
            )


def check_needs_no_row_that_is_off(composition: Composition, label: str, seen: Boot) -> None:
    off = {row.id for row in composition.rows if row.is_off}
    for service in (service for row in composition.own_ids if row not in off for service in seen.needs.get(row, ())):
        is_replaced = any(service in has.services for has in composition.neighbours.values())
        if (provider := seen.services.get(service)) in off and not is_replaced:
            raise AdvisorError(
                f"{label} needs the row {quoted(provider)}, which is switched off in this profile. "
                "Switch it on, or choose another plugin.",
                f"{label} 需要条目 {quoted(provider)}，而它在该 profile 中已停用。请启用它，或另选插件。",
            )


def check_starves_no_neighbour(
    composition: Composition, label: str, seen: Boot, services_of_dsh: Callable[[], dict[str, str]]
) -> None:
    """By switching off the row that provides what one needs. `services_of_dsh` costs a boot."""
    lost: set[str] = set()
    for row in (row for row in composition.rows if row.is_off and composition.change.package in row.patched_by):
        if row.origin in composition.host_bundles:
            lost.update(service for service, provider in services_of_dsh().items() if provider == row.id)
        elif row.origin in composition.draft.dependencies():
            lost.update(declarations_in(composition.draft.folder_of(row.origin)).services)
    lost = lost.difference(seen.services, *(has.services for has in composition.neighbours.values()))
    for neighbour, has in composition.neighbours.items():
        for service in sorted(lost & has.needs):
            raise AdvisorError(
                f"{label} switches off the service {quoted(service)}, which the installed {neighbour} needs. "
                "Remove that one first, or choose another plugin.",
                f"{label} 会停用服务 {quoted(service)}，而已安装的 {neighbour} 依赖它。请先卸载后者，或另选插件。",
            )
