"""Writing settings as TOML."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from indexer.cache.source import public_name
from lexicon.message import Message
from lexicon.printable import without_secrets
from ranking.loading import default_options
from ranking.plan import DEFAULT_ORDER, Plan
from ranking.weights import Weights

_SECRET = Message("Holds a secret: copy this line from your own settings.", "含有机密：请从你自己的设置中复制此行。")


def toml_lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items() if value is not None]


def plan_tables(plan: Plan) -> Iterator[str]:
    """Defaults are comments, so that a saved copy follows ours as they improve."""
    for table in plan.listed:
        yield _table("[[ranking]]", table, {})
    for name in dict.fromkeys([*(() if plan.listed else DEFAULT_ORDER), *plan.changes]):
        defaults = {"enabled": True, **default_options(name)} if name in DEFAULT_ORDER else {}
        yield _table(f"[stages.{_key(name)}]", plan.changes.get(name, {}), defaults)
    defaults = Weights()._asdict()
    chosen = {key: value for key, value in plan.weights._asdict().items() if value != defaults[key]}
    yield _table("[weights]", chosen, defaults)


def hiding_secrets(toml: str, sources: list[str]) -> str:
    """A line with a password or a token is masked, and made a comment so that a saved copy doesn't use the mask."""
    lines = []
    for line in toml.split("\n"):
        masked = line
        for source in sources:
            if (public := public_name(source)) != source:
                masked = masked.replace(_value(source), _value(public + "***"))
        masked = without_secrets(masked)
        lines.append(line if masked == line else f"# {masked}  # {_SECRET.en} {_SECRET.zh}")
    return "\n".join(lines)


def _table(heading: str, chosen: Mapping[str, Any], defaults: Mapping[str, Any]) -> str:
    others = {key: value for key, value in defaults.items() if key not in chosen}
    return "\n".join([heading, *toml_lines(chosen), *(f"# {line}" for line in toml_lines(others))])


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(toml_lines(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", r"\u007f")
