"""Fitting stage options and weights to judgments, one number at a time, through whole searches."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ranking.loading import default_options
from ranking.options import ConfigError
from ranking.plan import Plan

WEIGHTS = "weights"
FITTED = {
    "related": ["weight"],
    "quality": ["stars", "detail", "contenders", "seat"],
    WEIGHTS: [
        *("mass_power", "few_stars", "enough_stars", "enough_words", "saturation", "rarity_power"),
        *("vague", "within_phrase", "chinese", "from_keywords", "agreement", "hinted", "broader", "literal"),
    ],
}
_FACTORS = (1.5, 1.2)  # a round for each
_LEAST_GAIN = 0.001  # anything less is chance


def fit_options(plan: Plan, merit: Callable[[Plan], float], report: Callable[[str], None]) -> Plan:
    best = merit(plan)
    report(f"At the start: {best:.4f}")
    for factor in _FACTORS:
        for table, key in _fitted():
            for step in (factor, 1 / factor):
                while (score := _try(merit, trial := _scaled(plan, table, key, step))) >= best + _LEAST_GAIN:
                    plan, best = trial, score
                    report(f"{table}.{key} = {value_of(plan, table, key)}: {best:.4f}")
    return plan


def value_of(plan: Plan, table: str, key: str) -> float:
    values = plan.weights._asdict() if table == WEIGHTS else {**default_options(table), **plan.changes.get(table, {})}
    value: float = values[key]
    return value


def _fitted() -> Iterator[tuple[str, str]]:
    return ((table, key) for table, keys in FITTED.items() for key in keys)


def _scaled(plan: Plan, table: str, key: str, factor: float) -> Plan:
    value = value_of(plan, table, key)
    value = round(value * factor) if isinstance(value, int) else float(f"{value * factor:.2g}")
    if table == WEIGHTS:
        return replace(plan, weights=plan.weights._replace(**{key: value}))  # type: ignore[arg-type]
    return replace(plan, changes={**plan.changes, table: {**plan.changes.get(table, {}), key: value}})


def _try(merit: Callable[[Plan], float], plan: Plan) -> float:
    try:
        return merit(plan)
    except ConfigError:  # out of the option's range
        return 0.0
