"""The list that `config` printed in 0.1.0, for users to save. Only what they changed in it is their choice."""

from collections.abc import Sequence

from ranking.options import Table
from ranking.stages import BUILT_IN

_FIRST_PRINTED: dict[str, Table] = {
    "fuzzy": {"min_length": 4, "two_edits_from": 10},
    "keywords": {"scoring": "bm25", "name": 1.0, "topics": 0.25, "description": 1.0, "cutoff": 0.3, "depth": 80},
    "related": {"weight": 0.6, "depth": 40},
    "quality": {"stars": 0.12, "detail": 0.3},
    "feedback": {"weight": 0.5, "leaders": 5, "depth": 25},
    "coverage": {"threshold": 1.65},
    "exact_name": {},
    "stars": {},
}


def is_first_printed(listed: Sequence[Table]) -> bool:
    """Perhaps with other options, and with stages of the user's own."""
    return [table["stage"] for table in listed if table["stage"] in BUILT_IN] == list(_FIRST_PRINTED)


def tunings(listed: Sequence[Table]) -> dict[str, Table]:
    return {table["stage"]: tuning for table in listed if table["stage"] in BUILT_IN and (tuning := _tuning(table))}


def in_order(listed: Sequence[Table], order: Sequence[str]) -> tuple[Table, ...]:
    """This order, with each stage of the user's before the one that it preceded. Nothing if they have none."""
    tables: list[Table] = [{"stage": name} for name in order]
    place = len(tables)
    for table in reversed(listed):
        if table["stage"] not in BUILT_IN:
            tables.insert(place, table)
        elif table["stage"] in order:
            place = order.index(table["stage"])
    return tuple(tables) if len(tables) > len(order) else ()


def _tuning(table: Table) -> Table:
    printed = {"stage": table["stage"], **_FIRST_PRINTED[table["stage"]]}
    return {option: value for option, value in table.items() if printed.get(option) != value}
