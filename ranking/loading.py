"""From a stage's name and options to the stage."""

import pkgutil
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, get_type_hints
lazy from importlib.metadata import entry_points  # slow, so only for names that aren't built in

from ranking.options import ConfigError, check_options
from ranking.stage import Stage
from ranking.stages import BUILT_IN

ENTRY_POINT_GROUP = "plugin_advisor.stages"


def make_stage(name: str, options: Mapping[str, Any]) -> Stage:
    stage_class = _stage_class(name)
    try:
        if options:
            hints = get_type_hints(stage_class)
            check_options(options, {option: hints[option] for option in _defaults(stage_class)})
        return stage_class(**options)
    except (ConfigError, NameError, TypeError, ValueError) as error:
        en, zh = error.message if isinstance(error, ConfigError) else (error, error)
        raise ConfigError(f"stage {name!r}: {en}", f"排序阶段 {name!r}：{zh}") from error


def default_options(name: str) -> dict[str, Any]:
    return {option: value for option, value in _defaults(_stage_class(name)).items() if value is not MISSING}


def _defaults(stage_class: type[Stage]) -> dict[str, Any]:
    return (
        {field.name: field.default for field in fields(stage_class) if field.init} if is_dataclass(stage_class) else {}
    )


def _stage_class(name: str) -> type[Stage]:
    reference = name if ":" in name else BUILT_IN.get(name) or _all_stages().get(name)
    if not reference:
        known = ", ".join(_all_stages())
        raise ConfigError(
            f"unknown stage {name!r}. Valid ones: {known}, or module:Class.",
            f"未知的排序阶段 {name!r}。可选：{known}，或 module:Class。",
        )
    try:
        found: type[Stage] = pkgutil.resolve_name(reference)
    except Exception as error:
        raise ConfigError(
            f"can't load the stage {name!r} ({error}). Install it beside plugin-advisor.",
            f"无法加载排序阶段 {name!r}（{error}）。请把它安装到 plugin-advisor 所在的环境。",
        ) from error
    if not (isinstance(found, type) and hasattr(found, "apply")):
        raise ConfigError(
            f"{name!r} is not a stage. A stage is a class with an apply(ranking) method.",
            f"{name!r} 不是排序阶段。排序阶段是带有 apply(ranking) 方法的类。",
        )
    return found


def _all_stages() -> dict[str, str]:
    return BUILT_IN | {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
