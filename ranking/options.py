"""Checking values from config against the annotations of the class that takes them."""

import math
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from lexicon.message import AdvisorError

_DESCRIPTIONS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


class ConfigError(AdvisorError):
    """A setting is unknown or has a bad value."""


def check_options(options: Mapping[str, Any], types: Mapping[str, Any], noun: str) -> None:
    for key, value in options.items():
        if key not in types:
            raise ConfigError(f"unknown {noun} {key!r}. Valid ones: {', '.join(types) or 'none'}.")
        expected = types[key]
        if get_origin(expected) is Literal:
            if value not in get_args(expected):
                raise ConfigError(f"{key} is {value!r}. Valid values: {', '.join(map(str, get_args(expected)))}.")
        elif expected in _DESCRIPTIONS and not _is_a(value, expected):
            raise ConfigError(f"{key} is {value!r}. It must be {_DESCRIPTIONS[expected]}.")


def check_range(owner: object, *keys: str, low: float = 0, high: float = 1e6) -> None:
    for key in keys:
        if not low <= (value := getattr(owner, key)) <= high:
            raise ConfigError(f"{key} is {value}. It must be from {low:.15g} to {high:.15g}.")


def _is_a(value: object, expected: type) -> bool:
    if expected is float:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return type(value) is expected
