"""Whether DSH would still boot. A bundle that can't load installs without an error, and then stops DSH."""

import re
from collections import Counter

from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import Node

from advisor.host.diagnosis import excerpt
from advisor.host.dsh import Dsh, find_node, run
from advisor.host.profile import Profile
from advisor.host.yaml_nodes import compose, items, text_at, with_group_members

_IMPORT_SECONDS = 30


def load_failure(dsh: Dsh, profile: Profile, package: str) -> str | None:
    """The error that this package would cause at boot. A fault that can't be pinned on it is not reported."""
    dump = dsh.dump_config(profile)
    if dump.status != 0:
        named = re.search(rf"""(?:node_modules/|bundle "){re.escape(package)}[/"]""", dump.output.replace("\\", "/"))
        return excerpt(dump.output) if named else None
    own_rows, all_rows = _rows(dump.output, package)
    uses = Counter(text_at(row, "id") for row in all_rows)
    for row in own_rows:
        if (row_id := text_at(row, "id")) and uses[row_id] > 1:
            return excerpt(f"duplicate loader entry id: {row_id}")
    return _import_failure(profile, _modules(own_rows))


def _rows(dump: str, package: str) -> tuple[list[Node], list[Node]]:
    """The package's rows, and everyone's. A comment in the dump names the origin of the rows below it."""
    own_rows, all_rows = [], []
    for origin, section in re.findall(r"^# == ([^,\r\n]*).*\n((?:[- ].*\n|\r?\n)*)", dump, re.MULTILINE):
        try:
            rows = items(compose(section))
        except YAMLError:
            continue
        all_rows += rows
        if origin == package:
            own_rows += rows
    return own_rows, all_rows


def _modules(rows: list[Node]) -> list[str]:
    def is_enabled(row: Node) -> bool:
        return text_at(row, "disabled") in ("", "false")

    members = with_group_members(list(filter(is_enabled, rows)))
    names = (text_at(row, "name") for row in members if is_enabled(row))
    return [name for name in names if name and name.isprintable() and not name.startswith("cordis:")]


def _import_failure(profile: Profile, modules: list[str]) -> str | None:
    if not (modules and (node := find_node())):
        return None
    imports = [f"--import={module}" for module in modules]
    outcome = run([node, *imports, "--eval", "process.exit()"], _IMPORT_SECONDS, profile.folder)
    return excerpt(outcome.output) if outcome.status else None
