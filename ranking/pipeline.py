"""An ordered list of stages, made from `[[ranking]]` in config."""

import pkgutil
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple, get_type_hints

from lexicon.message import AdvisorError
from ranking.options import ConfigError, check_options
from ranking.stage import Ranking, Stage
from ranking.stages import BUILT_IN

ENTRY_POINT_GROUP = "plugin_advisor.stages"


class Step(NamedTuple):
    name: str
    stage: Stage

    def apply(self, ranking: Ranking) -> Ranking:
        if self.name in BUILT_IN:
            return self.stage.apply(ranking)
        try:
            after = self.stage.apply(ranking)
            # Through the gate again: nobody's stage can show a plugin that fails it.
            return replace(after, scores={}, admitted=ranking.admitted).with_added(after.scores)
        except Exception as error:
            raise AdvisorError(
                f"The stage {self.name!r} failed ({error!r}). Fix it, or take it out of config."
            ) from error


class Pipeline(NamedTuple):
    steps: tuple[Step, ...]

    @classmethod
    def default(cls) -> "Pipeline":
        return cls(tuple(Step(name, _stage_class(name)()) for name in BUILT_IN))

    @classmethod
    def from_config(cls, tables: object) -> "Pipeline":
        if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
            raise ConfigError("ranking must be one or more [[ranking]] tables, with double brackets.")
        steps = tuple(map(_step, tables))
        if all(step.name in BUILT_IN and step.name != "keywords" for step in steps):
            raise ConfigError(
                '[[ranking]] replaces the default list, and no stage in it finds matches. Add stage = "keywords".'
            )
        return cls(steps)

    def to_config(self) -> list[dict[str, Any]]:
        return [
            {"stage": name} | {option: getattr(stage, option) for option in _option_names(stage)}
            for name, stage in self.steps
        ]

    def run(self, start: Ranking) -> list[Ranking]:
        """The ranking after each step. If a stage rewrites the query, the stages before it run again on the new one."""
        history: list[Ranking] = []
        may_restart = True
        while len(history) < len(self.steps):
            before = history[-1] if history else start
            after = self.steps[len(history)].apply(before)
            if after.query is not before.query and history and may_restart:
                start, history, may_restart = replace(start, query=after.query), [], False
            else:
                history.append(after)
        return history


def _step(table: dict[str, Any]) -> Step:
    options = dict(table)
    name = options.pop("stage", None)
    if not isinstance(name, str):
        raise ConfigError(f'each [[ranking]] needs stage = "…". Valid ones: {", ".join(_all_stages())}.')
    stage_class = _stage_class(name)
    try:
        hints = get_type_hints(stage_class)
        check_options(options, {option: hints[option] for option in _option_names(stage_class)}, "option")
        return Step(name, stage_class(**options))
    except (ConfigError, NameError, TypeError, ValueError) as error:
        raise ConfigError(f"stage {name!r}: {error}") from error


def _option_names(stage: object) -> list[str]:
    return [field.name for field in fields(stage) if field.init] if is_dataclass(stage) else []


def _stage_class(name: str) -> type[Stage]:
    reference = name if ":" in name else BUILT_IN.get(name) or _all_stages().get(name)
    if not reference:
        raise ConfigError(f"unknown stage {name!r}. Valid ones: {', '.join(_all_stages())}, or module:Class.")
    try:
        found: type[Stage] = pkgutil.resolve_name(reference)
    except Exception as error:
        raise ConfigError(f"can't load the stage {name!r} ({error}). Install it beside plugin-advisor.") from error
    if not (isinstance(found, type) and hasattr(found, "apply")):
        raise ConfigError(f"{name!r} is not a stage. A stage is a class with an apply(ranking) method.")
    return found


def _all_stages() -> dict[str, str]:
    from importlib.metadata import entry_points  # slow, so only for names that aren't built in

    return BUILT_IN | {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
