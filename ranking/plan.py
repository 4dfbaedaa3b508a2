"""Which stages run, with which options and weights: our defaults, and what config changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ranking import first_printed
from ranking.loading import make_stage
from ranking.options import ConfigError, Table, check_options, check_range
from ranking.pipeline import Pipeline, Step
from ranking.stage import PHASES, Phase
from ranking.stages import BUILT_IN
from ranking.weights import Weights

DEFAULT_ORDER = (
    "pinyin",
    "fuzzy",
    "keywords",
    "popular",
    "exclusions",
    "copies",
    "related",
    "quality",
    "constraints",
    "coverage",
    "several",
    "exact_name",
    "stars",
)
# These do what a request asks for outright, so a list that leaves them out still has them.
_IMPLIED = ("popular", "exclusions")


@dataclass(frozen=True)
class Plan:
    """Another package's stage is loaded only by `pipeline`, so that commands which don't rank never need it."""

    listed: tuple[Table, ...] = ()  # [[ranking]]; empty for the default order
    changes: Mapping[str, Table] = field(default_factory=dict)  # [stages.NAME]
    weights: Weights = field(default_factory=Weights)

    @classmethod
    def from_config(cls, config: Table) -> Plan:
        """From the keys `ranking`, `stages` and `weights`."""
        listed, changes = _listed(config["ranking"]) if "ranking" in config else (), _changes(config.get("stages", {}))
        if first_printed.is_first_printed(listed):
            tuned, listed = first_printed.tunings(listed), first_printed.in_order(listed, DEFAULT_ORDER)
            changes = {name: {**tuned.get(name, {}), **changes.get(name, {})} for name in tuned | changes}
        changes = {name: table for name, table in changes.items() if table or listed or name not in DEFAULT_ORDER}
        plan = cls(listed, changes, _weights(config.get("weights", {})))
        if plan.listed or plan.changes:
            plan._check()
        return plan

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self._steps())

    def _steps(self) -> Iterator[Step]:
        latest: Phase = "rewrite"
        for name, options, is_listed in self._chosen():
            stage = make_stage(name, options)
            # A stage that names no phase runs where it is listed: first, or else among those that score or decide.
            unnamed: Phase = latest if is_listed and latest in ("rewrite", "decide") else "score"
            latest = getattr(stage, "phase", unnamed)
            if latest not in PHASES:
                raise ConfigError(
                    f"stage {name!r}: phase is {latest!r}. Valid ones: {', '.join(PHASES)}.",
                    f"排序阶段 {name!r}：phase 为 {latest!r}。可选：{', '.join(PHASES)}。",
                )
            yield Step(name, stage, latest)

    def _chosen(self) -> Iterator[tuple[str, Table, bool]]:
        """Each enabled stage with its options, and whether it has a place in the list."""
        tables = self.listed or tuple({"stage": name} for name in DEFAULT_ORDER)
        names = [table["stage"] for table in tables]
        added = [{"stage": name} for name in dict.fromkeys([*_IMPLIED, *self.changes]) if name not in names]
        for place, table in enumerate([*tables, *added]):
            changes = dict(self.changes.get(table["stage"], {}))
            if changes.pop("enabled", True):
                options = {**table, **changes}
                yield options.pop("stage"), options, place < len(tables)

    def _check(self) -> None:
        chosen = list(self._chosen())
        for name, options, _ in chosen:
            if name in BUILT_IN and options:
                make_stage(name, options)
        if all(name in BUILT_IN and name != "keywords" for name, _, _ in chosen):
            raise ConfigError(
                'the ranking is set so that no stage in it finds matches. Keep "keywords", or add a stage of your own.',
                '排序中没有查找匹配项的阶段。请保留 "keywords"，或加入你自己的阶段。',
            )


def _listed(tables: Any) -> tuple[Table, ...]:
    if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
        raise ConfigError(
            "ranking must be one or more [[ranking]] tables, with double brackets.",
            "ranking 必须是一个或多个 [[ranking]] 表，注意是双层方括号。",
        )
    if not all(isinstance(table.get("stage"), str) for table in tables):
        raise ConfigError(
            f'each [[ranking]] needs stage = "…". Valid ones: {", ".join(BUILT_IN)}.',
            f'每个 [[ranking]] 都需要 stage = "…"。可选：{", ".join(BUILT_IN)}。',
        )
    return tuple(tables)


def _changes(tables: Any) -> dict[str, Table]:
    if not (
        isinstance(tables, dict) and all(isinstance(each, dict) and "stage" not in each for each in tables.values())
    ):
        raise ConfigError(
            "write a stage's options under [stages.NAME], with single brackets, as in [stages.keywords].",
            "请把排序阶段的选项写在 [stages.名称] 下，使用单层方括号，例如 [stages.keywords]。",
        )
    for table in tables.values():
        check_options({"enabled": table.get("enabled", True)}, {"enabled": bool})
    return tables


def _weights(table: Any) -> Weights:
    if not isinstance(table, dict):
        raise ConfigError("weights must be a [weights] table.", "weights 必须是 [weights] 表。")
    check_options(table, Weights.__annotations__)
    weights = Weights(**table)
    check_range(weights, *table, low=0.001, high=10_000)
    return weights
