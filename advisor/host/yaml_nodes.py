"""Reading DSH's YAML as nodes, which keep their place in the text and leave `!!js` unevaluated."""

import re
import warnings
from collections.abc import Iterator

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode


def compose(text: str) -> Node | None:
    """Nothing for a text with only comments."""
    # DSH's parser takes a tab for a space, except as indentation. Ours takes it nowhere.
    text = re.sub(r"(?m)(^[ \t]*+(?=[^\s#]))|\t", lambda match: " " if match[1] is None else match[1], text)
    with warnings.catch_warnings(action="ignore"):  # of a reused anchor, which is legal
        root: Node | None = YAML(typ="safe", pure=True).compose(text)
    return None if isinstance(root, ScalarNode) and not root.value else root


def items(node: Node | None) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else []


def child(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)


def text_at(node: Node | None, key: str) -> str:
    value = child(node, key)
    return str(value.value) if isinstance(value, ScalarNode) else ""


def with_group_members(rows: list[Node]) -> Iterator[Node]:
    for row in rows:
        yield row
        if text_at(row, "group") == "true":
            yield from with_group_members(items(child(row, "config")))
