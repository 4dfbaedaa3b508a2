"""A plugin's key and settings. The rehearsal learns which ones DSH has, and gets a stand-in for each value."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from advisor.host.profile import Profile, dsh_home, mapping
from advisor.host.rehearsal.boot import Cast
from advisor.host.rehearsal.declarations import code_in
from advisor.host.rows import own_settings

_SECRET = r"(?i)key|token|secret|credential|password"
_SETTING = (
    r"(?i:api.?key|\bkey\b|(?<!unexpected )token|secret|credential|password|\bconfig(?:ur\w+)?\b|setting|app.?id"
    r"|environment variable|\benv\b|webhook|endpoint|base.?url|密钥|令牌|配置|凭[据证]|环境变量)|\b[A-Z]+(?:_[A-Z]+)+\b"
)
_LACKING = r"(?i)missing|requir|\bnot? |unset|empty|must|need|please|\bset\b|provide|缺|未|必|需要|请|为空"
_BUG = r"SyntaxError|ReferenceError|ERR_|Cannot find|is not (?:a function|defined|iterable)|export named|without inject"
_WRONG_SHAPE = r"(?s)invalid config:.*(?:missing required value|expected (?:string|number|boolean|array|object) but)"
_VARIABLE = r"""\benv(?:\??\.|\[["'])([A-Z][A-Z0-9_]+)"""
_ASSIGNED = r"""(?m)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*["'`]?[^\s"'`#]"""
# Both parse as a URL, and lead nowhere.
_TEXT, _COMPUTED = "stand-in:text", "stand-in:computed"
_BY_TAG = {"int": 1, "float": 1, "bool": False, "null": None, "js": _COMPUTED}


def asks_for_settings(error: str) -> bool:
    return bool(re.search(_SETTING, error) and re.search(_LACKING, error) and not is_bug(error))


def is_bug(error: str) -> bool:
    """No setting would cure it."""
    return bool(re.search(_BUG, error))


def rejects_their_shape(error: str) -> bool:
    """A stand-in has the type of the user's value, so DSH would say the same of that. An expression's is unknown."""
    return bool(re.search(_WRONG_SHAPE, error)) and _COMPUTED not in error


class StandIns:
    def __init__(self, package_folder: Path, profile: Profile, row_ids: list[str]) -> None:
        code = "\n".join(code_in(package_folder, ".yml", ".yaml"))
        self._words, self._read = set(re.findall(r"\w+", code)), set(re.findall(_VARIABLE, code))
        self._variables = _variables_of_dsh()
        self._nodes = {row: node for row, node in own_settings(profile).items() if row in row_ids}

    def for_all_settings(self, cast: Cast) -> Cast:
        return cast._replace(configs={row: self._shape(node, True) for row, node in self._nodes.items()})

    def for_what_is_asked(self, cast: Cast, error: str) -> Cast:
        """Adds those that DSH has and this error may be about. Any other could only send the plugin astray."""
        named = set(re.findall(r"\w+", error))
        configs = {row: dict(config) for row, config in cast.configs.items()}
        for row, node in self._nodes.items():
            shape = mapping(self._shape(node, True))
            for key, value in ((name.value, value) for name, value in node.value):
                is_there = self._variables.issuperset(re.findall(_VARIABLE, str(value.value)))
                if is_there and (key in named or re.search(_SECRET, key)):
                    configs.setdefault(row, {})[key] = shape[key]
        return _with_variables(cast, self._variables & (named | self._read))._replace(configs=configs)

    def for_keys_that_dsh_lacks(self, cast: Cast) -> Cast:
        return _with_variables(cast, {name for name in self._read - self._variables if re.search(_SECRET, name)})

    def _shape(self, node: Node, is_top: bool = False) -> Any:
        """Below the plugin's own options, a key that its code doesn't have is the user's data."""
        if isinstance(node, MappingNode):
            return {key.value: self._shape(value) for key, value in node.value if is_top or key.value in self._words}
        if isinstance(node, SequenceNode):
            return [self._shape(each) for each in node.value]
        return _BY_TAG.get(str(node.tag).rpartition(":")[2], _TEXT if node.value else "")


def _with_variables(cast: Cast, names: set[str]) -> Cast:
    return cast._replace(variables={**cast.variables, **dict.fromkeys(sorted(names), _TEXT)})


def _variables_of_dsh() -> set[str]:
    """Those that it has however it is started."""
    with suppress(OSError):
        return set(re.findall(_ASSIGNED, (dsh_home() / ".env").read_text("utf-8", "replace")))
    return set()
