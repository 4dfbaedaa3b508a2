"""Adding and removing our rows in the text of a DSH patch file. All other text stays as it is."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from advisor.host.yaml_nodes import child, compose, items, text_at, with_group_members
from lexicon.message import AdvisorError
from lexicon.printable import one_line

Row = dict[str, Any]

_REMARK = "# written by `plugin-advisor attach`; `plugin-advisor detach` takes it out"
_MAX_EDITS = 50


class Js(str):
    """An expression that DSH evaluates."""


def inserted_rows(text: str) -> list[Node]:
    return [row for patch in items(_parse(text)) for row in with_group_members(_rows_of(patch))]


def with_rows(text: str, rows: list[Row]) -> str:
    """A row that is there has only these values set, so the user's own lines, remarks and later overrides stay."""
    ids, edited = [row["id"] for row in rows], text
    for row in rows:
        for _ in range(_MAX_EDITS):
            if not (node := _row_named(edited, row["id"])) or not (changed := _with_next_value(edited, node, row)):
                break
            edited = _verified(text, changed, ids, expected=_present(text, ids))
        else:
            raise _unsafe()
    if missing := [row for row in rows if not _row_named(edited, row["id"])]:
        edited = _added(edited, missing)
    return _verified(text, edited, ids, expected=sorted(ids))


def without_rows(text: str, ids: Collection[str]) -> str:
    edited = text
    while found := next(_ours(_parse(edited), ids), None):
        edited = _cut(edited, *found)
    return _verified(text, edited, ids, expected=[])


def _parse(text: str) -> Node | None:
    try:
        root = compose(text)
    except (YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = one_line(getattr(error, "problem", None) or str(error), 200)
        en, zh = (f"line {mark.line + 1}: ", f"第 {mark.line + 1} 行：") if mark else ("", "")
        raise AdvisorError(
            f"it is not valid YAML ({en}{problem}). Correct it and try again.",
            f"不是有效的 YAML（{zh}{problem}）。请修正后重试。",
        ) from error
    if root and not (isinstance(root, SequenceNode) and all(isinstance(each, MappingNode) for each in root.value)):
        raise AdvisorError(
            "it is not a list of patches, so DSH can't read it either. Correct it, or replace its text with [].",
            "内容不是补丁列表，DSH 也无法读取。请修正，或把内容改为 []。",
        )
    return root


def _rows_of(patch: Node) -> list[Node]:
    return items(child(patch, "insert"))


def _ours(root: Node | None, ids: Collection[str]) -> Iterator[tuple[Node, Node]]:
    """Each with the list that holds it: a patch that is all ours, or a row of ours among the user's."""
    for patch in items(root):
        rows = [row for row in _rows_of(patch) if text_at(row, "id") in ids]
        holder = child(patch, "insert")
        if root and rows and holder:
            yield from [(root, patch)] if rows == _rows_of(patch) else [(holder, row) for row in rows]


def _row_named(text: str, row_id: str) -> Node | None:
    return next((row for row in inserted_rows(text) if text_at(row, "id") == row_id), None)


def _with_next_value(text: str, mapping: Node, table: Row) -> str | None:
    """The text with the first missing or differing value set; nothing if there is none."""
    keys = {key.value: key for key, _ in mapping.value}
    for key, value in table.items():
        if not (old := child(mapping, key)):
            first = mapping.value[0][0].start_mark
            gap = ", " if _is_flow(mapping) else _newline(text) + " " * first.column
            return f"{text[: first.index]}{key}: {_flow(value)}{gap}{text[first.index :]}"
        if isinstance(value, dict) and isinstance(old, MappingNode) and old.value:
            if changed := _with_next_value(text, old, value):
                return changed
        elif _meaning(old) != _meaning(compose(_flow(value))):
            if old.start_mark.index < keys[key].end_mark.index:  # an alias
                raise _unsafe()
            return f"{text[: keys[key].end_mark.index]}: {_flow(value)}{text[_end(text, old) :]}"
    return None


def _added(text: str, rows: list[Row]) -> str:
    root, newline = _parse(text), _newline(text)
    if root and _is_flow(root):
        start, end = root.start_mark.index, root.end_mark.index
        if text[start:end] == "[]" and root.start_mark.column == 0 and not _rest_of_line(text, end).strip():
            return text[:start] + _written(rows, text, None) + text[end:]
        inside = text.index("[", start) + 1
        return text[:inside] + _written(rows, text, root) + ("," if items(root) else "") + text[inside:]
    end = root.end_mark.index if root else len(text)  # before a closing `...`
    line = " " * _indent(text, root) + _written(rows, text, root)
    ends_line = not end or text[end - 1] in "\r\n"
    return text[:end] + (line + newline if ends_line else newline + line) + text[end:]


def _cut(text: str, holder: Node, item: Node) -> str:
    start, end = _span(text, holder, item)
    before, after = text[:start], text[end:]
    if _is_flow(holder):
        return before + re.sub(r"\A\s*,", "", after)
    if len(items(holder)) == 1:
        return before + "[]" + after  # DSH does not boot with an empty file
    before = before.rstrip(" ")
    if not after:
        return before.removesuffix("\n").removesuffix("\r")
    return before + re.sub(r"\A[ \t]*(?:\r\n?|\n)", "", after)


def _span(text: str, holder: Node, item: Node) -> tuple[int, int]:
    """From an item's dash to its last value."""
    start, end = item.start_mark.index, _end(text, item)
    if end <= start:  # an alias, whose node lies where its anchor is
        raise _unsafe()
    return (start if _is_flow(holder) else text.rindex("-", 0, start)), end


def _end(text: str, node: Node) -> int:
    """The parser's own end takes in the comments that follow."""
    while not (isinstance(node, ScalarNode) or _is_flow(node)):
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return len(text[: node.end_mark.index].rstrip())


def _written(rows: list[Row], text: str, root: Node | None) -> str:
    """Our patch, in the style of the list that it joins."""
    if root and _is_flow(root):
        return _flow({"insert": rows})
    lines = [f"- insert: {_REMARK}"]
    for row in rows:
        first, *others = _block(row)
        lines += [f"    - {first}", *(f"      {line}" for line in others)]
    return (_newline(text) + " " * _indent(text, root)).join(lines)


def _block(table: Row) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield f"{key}:"
            yield from (f"  {line}" for line in _block(value))
        else:
            yield f"{key}: {_flow(value)}"


def _flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return ("!!js " if isinstance(value, Js) else "") + json.dumps(value, ensure_ascii=False)


def _verified(text: str, edited: str, ids: Collection[str], expected: list[str]) -> str:
    """A splice that changed the meaning of the user's rows, or missed one of ours, must never be saved."""
    try:
        if _present(edited, ids) == expected and _users_patches(edited, ids) == _users_patches(text, ids):
            return edited
    except (AdvisorError, RecursionError) as error:
        raise _unsafe() from error
    raise _unsafe()


def _present(text: str, ids: Collection[str]) -> list[str]:
    return sorted(row_id for row in inserted_rows(text) if (row_id := text_at(row, "id")) in ids)


def _users_patches(text: str, ids: Collection[str]) -> list[object]:
    root = _parse(text if text.endswith(("\r", "\n")) else text + "\n")  # as DSH's parser does
    ours = [item for _, item in _ours(root, ids)]
    return [_meaning(patch, ours) for patch in items(root) if patch not in ours]


def _meaning(node: Node | None, without: Collection[Node] = ()) -> object:
    if isinstance(node, MappingNode):
        return [(_meaning(key), _meaning(value, without)) for key, value in node.value]
    if isinstance(node, SequenceNode):
        return [_meaning(item, without) for item in node.value if item not in without]
    return node and (str(node.tag), node.value)


def _unsafe() -> AdvisorError:
    return AdvisorError(
        "its layout can't be edited safely. Write it as a plain YAML list, with one `- ` item for each patch.",
        "其写法无法安全地自动修改。请改成普通的 YAML 列表，每个补丁一个 `- ` 项。",
    )


def _is_flow(node: Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def _indent(text: str, root: Node | None) -> int:
    first_item = root and re.search(r"(?<![^\r\n])( *)-\s", text)
    return len(first_item[1]) if first_item else 0


def _newline(text: str) -> str:
    match = re.search(r"\r\n?|\n", text)
    return match[0] if match else "\n"


def _rest_of_line(text: str, place: int) -> str:
    return re.split("[\r\n]", text[place:], maxsplit=1)[0]
