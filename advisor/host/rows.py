"""The rows that make up a profile: the user's own, and all of them as dsh composes them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node

from advisor.host.patch_text import inserted_rows
from advisor.host.profile import PATCH_NAME, Profile, dsh_home
from advisor.host.yaml_nodes import child, compose, items, text_at
from lexicon.message import AdvisorError


class Row(NamedTuple):
    id: str
    module: str
    origin: str  # the bundle that inserted it, or the path of one of the user's files
    is_off: bool  # for certain: an expression is not evaluated
    is_nested: bool = False
    patched_by: tuple[str, ...] = ()

    @property
    def package(self) -> str:
        return package_of(self.module)


def package_of(module: str) -> str:
    """Of a row's `name`, which may go on to a file in the package, or be a path into node_modules."""
    parts = module.replace("\\", "/").rpartition("node_modules/")[2].split("/")
    return "/".join(parts[: 2 if parts[0].startswith("@") else 1])


def composed_rows(dump: str) -> list[Row]:
    """From `dsh --dump-config`, where a comment names the origin of the rows below it."""
    rows = []
    for origin, by, section in re.findall(r"(?m)^# == (.*?)(?:, patched by (.*?))?\r?\n((?:[- ].*\n|\r?\n)*)", dump):
        with suppress(YAMLError):
            rows += [row._replace(patched_by=tuple(by.split(", "))) for row in _rows(items(compose(section)), origin)]
    return rows


def own_rows_naming(package: str, profile: Profile) -> list[tuple[Path, int, str]]:
    """The file, line and id of each row by which the user loads this package."""
    return [
        (file, row.start_mark.line + 1, text_at(row, "id"))
        for file, row in _in_users_files(profile, inserted_rows)
        if package_of(text_at(row, "name")) == package and text_at(row, "disabled") != "true"
    ]


def own_settings(profile: Profile) -> dict[str, Node]:
    """The `config` that the user gives a row, by its id. A later one replaces an earlier one whole."""
    patches = (patch for _, patch in _in_users_files(profile, lambda text: items(compose(text))))
    return {text_at(each, "id"): config for each in patches if isinstance(config := child(each, "config"), MappingNode)}


def _in_users_files(profile: Profile, find: Callable[[str], list[Node]]) -> Iterator[tuple[Path, Node]]:
    for file in (profile.patch_file, dsh_home() / PATCH_NAME):
        with suppress(AdvisorError, OSError, UnicodeError, YAMLError):  # dsh itself says what is wrong with it
            yield from ((file, node) for node in find(file.read_text("utf-8-sig")))


def _rows(nodes: list[Node], origin: str, group: Row | None = None) -> list[Row]:
    rows = []
    for node in nodes:
        is_off = text_at(node, "disabled") == "true" or bool(group and group.is_off)
        rows.append(row := Row(text_at(node, "id"), text_at(node, "name"), origin, is_off, group is not None))
        if text_at(node, "group") == "true":
            rows += _rows(items(child(node, "config")), origin, row)
    return rows
