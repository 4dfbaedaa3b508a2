"""Checking values from config against the annotations of the class that takes them."""

import math
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from lexicon.message import AdvisorError, Message

Table = Mapping[str, Any]

_DESCRIPTIONS = {
    bool: Message("true or false", " true 或 false"),
    int: Message("a whole number", "整数"),
    float: Message("a number", "数字"),
    str: Message("text in quotes", "带引号的文本"),
}


class ConfigError(AdvisorError):
    """A setting is unknown or has a bad value."""


def check_options(options: Mapping[str, Any], types: Mapping[str, Any], noun: str = "option") -> None:
    for key, value in options.items():
        if key not in types:
            valid = ", ".join(types)
            raise ConfigError(
                f"unknown {noun} {key!r}. Valid ones: {valid or 'none'}.",
                f"未知的设置项 {key!r}。可选：{valid or '无'}。",
            )
        expected = types[key]
        if get_origin(expected) is Literal:
            if value not in get_args(expected):
                valid = ", ".join(map(str, get_args(expected)))
                raise ConfigError(
                    f"{key} is {value!r}. Valid values: {valid}.", f"{key} 为 {value!r}。可选值：{valid}。"
                )
        elif expected in _DESCRIPTIONS and not _is_a(value, expected):
            kind = _DESCRIPTIONS[expected]
            raise ConfigError(f"{key} is {value!r}. It must be {kind.en}.", f"{key} 为 {value!r}，必须是{kind.zh}。")


def check_range(owner: object, *keys: str, low: float = 0, high: float = 1e6) -> None:
    for key in keys:
        if not low <= (value := getattr(owner, key)) <= high:
            raise ConfigError(
                f"{key} is {value}. It must be from {low:.15g} to {high:.15g}.",
                f"{key} 为 {value}，必须在 {low:.15g} 到 {high:.15g} 之间。",
            )


def _is_a(value: object, expected: type) -> bool:
    if expected is float:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return type(value) is expected
