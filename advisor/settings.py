"""The settings in force: defaults, then config.toml, then the plugin's row in DSH, then the environment."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any
lazy import tomllib

from advisor.language import LanguageSetting
from indexer.cache.source import DEFAULT_CATALOGS, DEFAULT_INDEX_URL, locate
from lexicon.textfile import read_text
from ranking.gate import Gate
from ranking.options import ConfigError, check_options, check_range
from ranking.plan import Plan
lazy from advisor.config_text import hiding_secrets, plan_tables, toml_lines
lazy from indexer.registry.compatibility import version_key

MAX_LIMIT = 10_000
MAX_CATALOGS = 20
ROW_VARIABLE = "ADVISOR_ROW_SETTINGS"  # the `config` of our bundle's row in DSH, as JSON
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
    index_url: str = DEFAULT_INDEX_URL
    max_results: int = 5
    cache_ttl_ms: int = 43_200_000
    timeout_ms: int = 15_000
    attribution: bool = True
    min_verification_level: int = 5
    require_low_risk: bool = True
    dsh_command: str = ""
    catalogs: tuple[str, ...] | None = None  # None: see `catalogs_in_force`
    dsh_version: str = ""
    language: LanguageSetting = "auto"
    ranking: Plan = field(default_factory=Plan)

    def __post_init__(self) -> None:
        check_range(self, "max_results", low=1, high=MAX_LIMIT)
        check_range(self, "cache_ttl_ms", high=2**63)
        check_range(self, "timeout_ms", low=1, high=86_400_000)
        check_range(self, "min_verification_level", high=5)
        if self.dsh_version:
            check_dsh_version(self.dsh_version)

    @classmethod
    def load(cls, file: Path) -> Settings:
        settings = cls()._updated(_read_toml(file), str(file), file.parent)
        if row := os.environ.get(ROW_VARIABLE):
            settings = settings._updated(json.loads(row), "cordis.patch.yml (plugin-advisor)", file.parent)
        for key, kind in _TYPES.items():
            variable = _PREFIX + key.upper()
            if text := os.environ.get(variable, "").strip():
                settings = settings._updated({key: _from_text(text, kind)}, variable, Path())
        return settings

    @property
    def catalogs_in_force(self) -> tuple[str, ...]:
        """The default goes with the default feed only, so that a mirror's user never contacts another host."""
        if self.catalogs is not None:
            return self.catalogs
        return DEFAULT_CATALOGS if self.index_url == DEFAULT_INDEX_URL else ()

    @property
    def gate(self) -> Gate:
        """Of trust alone. `Advisor.gate` adds what fits the user's DSH."""
        return Gate(self.min_verification_level, self.require_low_risk)

    def to_toml(self) -> str:
        top = toml_lines({key: getattr(self, key) for key in _TYPES if key != "ranking"})
        if self.catalogs is None:  # as a comment, or a saved copy would keep it beside a mirror
            top += [f"# {line}" for line in toml_lines({"catalogs": self.catalogs_in_force})]
        text = "\n\n".join(["\n".join(top), *plan_tables(self.ranking)])
        return hiding_secrets(text, [self.index_url, *self.catalogs_in_force])

    def _updated(self, table: Mapping[str, Any], origin: str, folder: Path) -> Settings:
        values = {_SPELLINGS.get(key, key): value for key, value in table.items()}
        try:
            if len(values) < len(table):
                raise ConfigError(
                    "a key is set twice, in camelCase and in snake_case. Keep one.",
                    "同一个设置项用 camelCase 和 snake_case 各写了一次。请只保留一个。",
                )
            check_options(values, _TYPES | dict.fromkeys(_PLAN_KEYS), "key")
            if "index_url" in values:
                values["index_url"] = _source("index_url", values["index_url"], folder)
            if "catalogs" in values:
                values["catalogs"] = _catalogs(values["catalogs"], folder)
            if "dsh_version" in values:
                values["dsh_version"] = values["dsh_version"].strip().removeprefix("v")
            if tables := {key: values.pop(key) for key in _PLAN_KEYS if key in values}:
                values["ranking"] = _plan(tables)
            return replace(self, **values)
        except ConfigError as error:
            raise ConfigError(f"{origin}: {error}", f"{origin}：{error.message.zh}") from error


def check_dsh_version(version: str) -> None:
    if not version_key(version):
        raise ConfigError(
            f"dsh_version is {version!r}. It must be one exact version, such as 0.2.1, as `dsh --version` prints it.",
            f"dsh_version 为 {version!r}，必须是一个确切的版本号，如 0.2.1（见 `dsh --version`）。",
        )


def language_in_environment() -> LanguageSetting:
    text = os.environ.get(f"{_PREFIX}LANGUAGE", "").strip()
    return "zh" if text == "zh" else "en" if text == "en" else "auto"


_TYPES = {setting.name: setting.type for setting in fields(Settings)}
_SPELLINGS = {re.sub("_(.)", lambda match: match[1].upper(), key): key for key in _TYPES}


def _read_toml(file: Path) -> dict[str, Any]:
    if not (text := read_text(file)):
        return {}
    try:
        return tomllib.loads("\n".join(re.split("\r\n?", text)))
    except (ValueError, RecursionError) as error:
        raise ConfigError(
            f"{file} is not valid TOML: {error}. Write `key = value`, with text in straight quotes "
            "and Windows paths in 'single quotes'.",
            f"{file} 不是有效的 TOML：{error}。请写成 `键 = 值`，文本用英文直引号，Windows 路径用 '单引号'。",
        ) from error


def _source(key: str, text: object, folder: Path) -> str:
    # In double quotes, TOML reads the \t of C:\temp as a tab.
    if not isinstance(text, str) or not text.strip() or min(text.strip()) < " ":
        raise ConfigError(
            f"{key} must hold a URL or a path. Put a Windows path in 'single quotes'.",
            f"{key} 必须是 URL 或路径。Windows 路径请用 '单引号'。",
        )
    return locate(text, folder)


def _catalogs(value: object, folder: Path) -> tuple[str, ...]:
    listed = value if isinstance(value, list) else [value]
    if len(listed) > MAX_CATALOGS:
        raise ConfigError(
            f"catalogs is over the limit of {MAX_CATALOGS} sources. Remove some.",
            f"catalogs 超过 {MAX_CATALOGS} 个来源的上限。请删去一些。",
        )
    return tuple(dict.fromkeys(_source("catalogs", each, folder) for each in listed))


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
    if kind == _TYPES["catalogs"] and text.startswith("["):
        try:
            return json.loads(text)
        except ValueError:
            return [None]  # refused, with the variable's name
    if kind is bool:
        return _BOOLEANS.get(text.lower(), text)
    return int(text) if kind is int and re.fullmatch(r"-?\d{1,30}", text) else text
