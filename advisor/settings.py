"""The settings in force: defaults, then config.toml, then the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from indexer.cache.source import locate
from lexicon.textfile import read_text
from ranking.gate import Gate
from ranking.options import ConfigError, check_options, check_range
from ranking.plan import Plan

MAX_LIMIT = 10_000
_PREFIX = "PLUGIN_ADVISOR_"
_PLAN_KEYS = ("ranking", "stages", "weights")
_BOOLEANS = {
    "true": True,
    "1": True,
    "yes": True,
    "on": True,
    "false": False,
    "0": False,
    "no": False,
    "off": False,
}


@dataclass(frozen=True)
class Settings:
    index_url: str = "https://www.dsh.so/plugins-index.json"
    max_results: int = 5
    cache_ttl_ms: int = 43_200_000
    timeout_ms: int = 15_000
    attribution: bool = True
    min_verification_level: int = 5
    require_low_risk: bool = True
    dsh_command: str = ""
    ranking: Plan = field(default_factory=Plan)

    def __post_init__(self) -> None:
        check_range(self, "max_results", low=1, high=MAX_LIMIT)
        check_range(self, "cache_ttl_ms", high=2**63)
        check_range(self, "timeout_ms", low=1, high=86_400_000)
        check_range(self, "min_verification_level", high=5)

    @classmethod
    def load(cls, file: Path) -> "Settings":
        settings = cls()._updated(_read_toml(file), str(file), file.parent)
        for key, kind in _TYPES.items():
            variable = _PREFIX + key.upper()
            if text := os.environ.get(variable, "").strip():
                settings = settings._updated({key: _from_text(text, kind)}, variable, Path())
        return settings

    @property
    def gate(self) -> Gate:
        return Gate(self.min_verification_level, self.require_low_risk)

    def to_toml(self) -> str:
        from advisor.config_text import plan_tables, toml_lines

        top = toml_lines({key: getattr(self, key) for key in _TYPES if key != "ranking"})
        return "\n\n".join(["\n".join(top), *plan_tables(self.ranking)])

    def _updated(self, table: Mapping[str, Any], origin: str, folder: Path) -> "Settings":
        values = {_SPELLINGS.get(key, key): value for key, value in table.items()}
        try:
            if len(values) < len(table):
                raise ConfigError("a key is set twice, in camelCase and in snake_case. Keep one.")
            check_options(values, _TYPES | dict.fromkeys(_PLAN_KEYS), "key")
            if "index_url" in values:
                # In double quotes, TOML reads the \t of C:\temp as a tab.
                if not values["index_url"].strip() or min(values["index_url"].strip()) < " ":
                    raise ConfigError("index_url must be a URL or a path. Put a Windows path in 'single quotes'.")
                values["index_url"] = locate(values["index_url"], folder)
            if tables := {key: values.pop(key) for key in _PLAN_KEYS if key in values}:
                values["ranking"] = _plan(tables)
            return replace(self, **values)
        except ConfigError as error:
            raise ConfigError(f"{origin}: {error}") from error


_TYPES = {setting.name: setting.type for setting in fields(Settings)}
_SPELLINGS = {re.sub("_(.)", lambda match: match[1].upper(), key): key for key in _TYPES}


def _read_toml(file: Path) -> dict[str, Any]:
    if not (text := read_text(file)):
        return {}
    import tomllib

    try:
        return tomllib.loads("\n".join(re.split("\r\n?", text)))
    except (ValueError, RecursionError) as error:
        raise ConfigError(
            f"{file} is not valid TOML: {error}. Write `key = value`, with text in straight quotes "
            "and Windows paths in 'single quotes'."
        ) from error


def _plan(config: Mapping[str, Any]) -> Plan:
    try:
        return Plan.from_config(config)
    except ConfigError as error:
        # A line added at the end of the file lands in the last table.
        for key in _keys_within(list(config.values())):
            if key in _TYPES or key in _SPELLINGS:
                raise ConfigError(
                    f"{key} is inside a [table]. Move it above the first one.",
                    f"{key} 写在了某个 [表] 里面。请把它移到第一个表之前。",
                ) from error
        raise


def _keys_within(value: object) -> list[str]:
    if isinstance(value, dict):
        return [*value, *_keys_within(list(value.values()))]
    return [key for item in value for key in _keys_within(item)] if isinstance(value, list) else []


def _from_text(text: str, kind: object) -> object:
    if kind is bool:
        return _BOOLEANS.get(text.lower(), text)
    return int(text) if kind is int and re.fullmatch(r"-?\d{1,30}", text) else text
