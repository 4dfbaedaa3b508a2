"""The profile as it would be after a change, judged without running any plugin."""

import re
from functools import cached_property

from advisor.host.apply.draft import Draft
from advisor.host.commands import remove_command
from advisor.host.diagnosis import excerpt, quoted
from advisor.host.plan.change import Change
from advisor.host.rehearsal.declarations import Declarations, declarations_in
from advisor.host.rows import Row, composed_rows
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError


class Composition:
    def __init__(self, scratch: Scratch, change: Change, draft: Draft) -> None:
        self.change, self.draft = change, draft
        self.dump = change.dsh.dump_config(scratch, draft.name)
        self.rows = composed_rows(self.dump.stdout)

    @cached_property
    def own_rows(self) -> list[Row]:
        return [row for row in self.rows if self.change.package in (row.origin, row.package)]

    @cached_property
    def own_ids(self) -> list[str]:
        return [row.id for row in self.own_rows]

    @cached_property
    def host_bundles(self) -> list[str]:
        """DSH's own, which make the profile the kind that it is."""
        dependencies = self.draft.dependencies()
        return [each for each in self.draft.bundles() if each.startswith("@deepseek-ai/") and each not in dependencies]

    @cached_property
    def neighbours(self) -> dict[str, Declarations]:
        """The other plugins that DSH runs in this profile."""
        running = {name for row in self.rows if not row.is_off for name in (row.origin, row.package)}
        packages = [each for each in self.draft.dependencies() if each in running and each != self.change.package]
        return {package: declarations_in(self.draft.folder_of(package)) for package in packages}

    @property
    def stays_off(self) -> bool:
        return all(row.is_off for row in self.own_rows) if self.own_rows else not self.change.enable

    @property
    def blames_the_plugin(self) -> bool:
        named = rf"""(?:node_modules/|bundle "){re.escape(self.change.package)}[/"]"""
        return bool(re.search(named, self.dump.stderr.replace("\\", "/")))

    def check_was_sound(self) -> None:
        """For a draft that is unchanged, or whose change is not to blame."""
        if self.dump.status != 0:
            said = excerpt(self.dump.stderr.replace(self.draft.name, self.change.profile.name))
            raise AdvisorError(
                f"The profile {self.change.profile.name} was already in trouble, and DSH can't start with it: "
                f"{said}. Mend that first, and try again.",
                f"{self.change.profile.name} profile 原本就有问题，DSH 无法用它启动：{said}。请先修复，再重试。",
            )

    def check_install(self, label: str) -> None:
        package = self.change.package
        skipped = re.search(rf'skipping profile bundle "{re.escape(package)}": (.*)', self.dump.stderr)
        if skipped or self.dump.status != 0:
            said = (skipped[1] if skipped else excerpt(self.dump.stderr)[1:-1]).replace(f"{self.draft.folder}", ".")
            raise AdvisorError(
                f"DSH can't read the patch of {label}: {quoted(said)}. Tell its author, or choose another plugin.",
                f"DSH 无法读取 {label} 的 patch：{quoted(said)}。请告知作者，或另选插件。",
            )
        self._check_row_ids(label)
        self._check_brings_no_host_package(label)

    def check_nothing_depends(self) -> None:
        """On what a removal or an upgrade takes away."""
        package, profile = self.change.package, self.change.profile
        lost = declarations_in(profile.folder_of(package)).services
        lost -= declarations_in(self.draft.folder_of(package)).services
        dependents = [
            row.origin
            for row in self.rows
            if row.package == package and not row.is_off and not self.draft.folder_of(package).exists()
        ]
        if lost and package in profile.bundles():
            lost = lost.difference(*(each.services for each in self.neighbours.values()))
            dependents += [name for name, declared in self.neighbours.items() if lost & declared.needs]
        for dependent in filter(self.draft.dependencies().__contains__, dependents):
            remove = remove_command(dependent, profile)
            raise AdvisorError(
                f"{dependent} needs the installed {package}, and would fail without it. First run `{remove}`.",
                f"{dependent} 依赖已安装的 {package}，缺少它将出错。请先运行 `{remove}`。",
            )

    def _check_row_ids(self, label: str) -> None:
        """0.1 won't boot with two rows of one id, and 0.2 silently drops one."""
        holders: dict[str, Row] = {}
        for row in (each for each in self.rows if each.id and not each.is_nested):
            holder = holders.setdefault(row.id, row)
            if holder is not row and self.change.package in (holder.origin, row.origin):
                other = row.origin if holder.origin == self.change.package else holder.origin
                other = other.replace(self.draft.name, self.change.profile.name)
                raise AdvisorError(
                    f"{label} clashes with {other}: both have a row with the id {quoted(row.id)}. "
                    "Remove that one if it is yours, or choose another plugin.",
                    f"{label} 与 {other} 冲突：两者都有 id 为 {quoted(row.id)} 的条目。"
                    "如果后者是你添加的，请先移除；否则请另选插件。",
                )

    def _check_brings_no_host_package(self, label: str) -> None:
        """DSH would load that copy in place of its own, and may boot with it and fail at the first tool call."""
        hosted = {row.package for row in self.rows if row.origin in self.host_bundles and not row.is_off}
        if copies := sorted(hosted.intersection(self.draft.new_packages())):
            names, lines = ", ".join(copies), ", ".join(f"'{copy}': '-'" for copy in copies)
            workspace = self.change.profile.folder / "pnpm-workspace.yaml"
            raise AdvisorError(
                f"{label} brings its own copy of {names}, which would displace DSH's and break it. Ask its author "
                f"to make that a peer dependency; or add `overrides: {{{lines}}}` to {workspace}, and try again.",
                f"{label} 自带了一份 {names}，会顶替 DSH 自己的并导致故障。请让作者改为 peer 依赖；"
                f"或在 {workspace} 中加入 `overrides: {{{lines}}}` 后重试。",
            )
