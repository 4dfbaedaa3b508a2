"""Whether a package fits a version of DSH, by DSH's own rule: node-semver's ranges with `includePrerelease`."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from lexicon.message import Message
from lexicon.printable import one_line

# The three numbers, whether it is a release, and the parts of its prerelease tag.
Version = tuple[tuple[int, ...], bool, tuple[tuple[int, str], ...]]
_Bound = tuple[Callable[[Version, Version], bool], Version]

_NUMBER = r"(?:0|[1-9][0-9]{0,14})"
_PART = rf"(?:{_NUMBER}|[xX*])"
_TAG_PART = r"(?:0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_SUFFIX = rf"(?:-({_TAG_PART}(?:\.{_TAG_PART})*))?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?"
_VERSION = rf"v?({_NUMBER})\.({_NUMBER})\.({_NUMBER}){_SUFFIX}"
_PARTIAL = rf"=?v?({_PART})(?:\.({_PART})(?:\.({_PART}){_SUFFIX})?)?"
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MAX_LENGTH = 256  # node-semver's limit for a version
_MAX_SHOWN = 80
_ANY_HOST = ("workspace:^", "workspace:~", "workspace:*")


def version_key(text: str) -> Version | None:
    """Sorts as semantic versions do. Nothing if the text is not one exact version."""
    match = len(text) <= _MAX_LENGTH and re.fullmatch(_VERSION, text.strip())
    return _version([int(number) for number in match.group(1, 2, 3)], match[4]) if match else None


def newest_first(versions: Iterable[str]) -> list[str]:
    """Without those that are not versions."""
    keys = {text: key for text in versions if (key := version_key(text))}
    return sorted(keys, key=keys.__getitem__, reverse=True)


@lru_cache(maxsize=4096)
def satisfies(version: str, range_: str) -> bool:
    """False for an empty or malformed range, as in DSH."""
    if not (key := version_key(version)):
        return False
    return any(all(compare(key, limit) for compare, limit in bounds) for bounds in _alternatives(range_))


def describe_ranges(ranges: Iterable[str], separator: str) -> Message:
    """A range is its author's free text, and reaches an agent outside quotes. So only a well-formed one is repeated."""
    if sound := separator.join(one_line(each, _MAX_SHOWN) for each in ranges if _alternatives(each)):
        return Message(f"it needs {sound}", f"需要 {sound}")
    return Message("its DSH range is malformed", "其 DSH 版本范围格式有误")


def dsh_requirements(manifest: Mapping[str, Any]) -> dict[str, str]:
    """The ranges in a package.json that DSH's version must satisfy: `engines.dsh`, else its peers on DSH."""
    engines, peers = manifest.get("engines"), manifest.get("peerDependencies")
    if isinstance(engines, dict) and "dsh" in engines:
        return {"engines.dsh": str(engines["dsh"])}
    peers = peers if isinstance(peers, dict) else {}
    return {name: str(range_) for name, range_ in peers.items() if is_dsh_package(name) and range_ not in _ANY_HOST}


def unmet_requirements(manifest: Mapping[str, Any], dsh_version: str) -> dict[str, str]:
    """Empty if the package fits."""
    return {name: range_ for name, range_ in dsh_requirements(manifest).items() if not satisfies(dsh_version, range_)}


def is_dsh_package(name: str) -> bool:
    return name == "@deepseek-ai/dsh" or name.startswith("@deepseek-ai/dsh-")


def _version(numbers: list[int], tag: str | None = None) -> Version:
    # A numeric part sorts by its value, and before any word.
    parts = tuple((len(part) if part.isdigit() else _MAX_LENGTH, part) for part in tag.split(".")) if tag else ()
    return (*numbers, 0, 0, 0)[:3], not tag, parts


def _partial(text: str) -> tuple[list[int], str | None]:
    """The numbers before the first wildcard, and the prerelease tag of a whole version."""
    if not (match := len(text) <= _MAX_LENGTH and re.fullmatch(_PARTIAL, text)):
        raise ValueError(text)
    numbers: list[int] = []
    for part in match.group(1, 2, 3):
        if not (part and part.isdigit()):
            return numbers, None
        numbers.append(int(part))
    return numbers, match[4]


def _after(numbers: list[int]) -> Version:
    """The lowest version above all that begin with these numbers."""
    return _version([*numbers[:-1], numbers[-1] + 1], "0")


def _alternatives(range_: str) -> list[list[_Bound]]:
    """None if it is empty or malformed."""
    try:
        return [_bounds(" ".join(each.split())) for each in range_.split("||")] if range_.strip() else []
    except ValueError:
        return []


def _bounds(alternative: str) -> list[_Bound]:
    if " - " in alternative:
        return _between(*alternative.split(" - ", 1))
    words = re.sub(r"(?<=[<>=~^]) ", "", alternative).split()
    return [bound for word in words for bound in _comparator(word)]


def _between(first: str, last: str) -> list[_Bound]:
    (low, low_tag), (high, high_tag) = _partial(first), _partial(last)
    bounds: list[_Bound] = [(operator.ge, _version(low, low_tag or "0"))]
    if high:
        bounds.append((operator.le, _version(high, high_tag)) if high_tag else (operator.lt, _after(high)))
    return bounds


def _comparator(word: str) -> list[_Bound]:
    sign = next((sign for sign in ("~>", "<=", ">=", "<", ">", "~", "^") if word.startswith(sign)), "")
    numbers, tag = _partial(word.removeprefix(sign))
    is_whole = len(numbers) == 3
    if not (is_whole or sign.startswith(("~", "^"))) and re.search(r"[xX*]\.[0-9]", word):
        raise ValueError(word)  # a number after a wildcard, which ~, ^ and a hyphen still allow
    if not numbers:
        return [(operator.lt, _version([], "0"))] if sign in ("<", ">") else []
    lowest = _version(numbers, tag if is_whole else "0")
    if sign.startswith("~"):
        return [(operator.ge, lowest), (operator.lt, _after(numbers[:2]))]
    if sign == "^":
        fixed = next((place + 1 for place, number in enumerate(numbers) if number), len(numbers))
        return [(operator.ge, lowest), (operator.lt, _after(numbers[:fixed]))]
    if is_whole:
        return [(_COMPARISONS.get(sign, operator.eq), lowest)]
    if sign in (">", "<="):
        return [(operator.ge if sign == ">" else operator.lt, _after(numbers))]
    return [(_COMPARISONS[sign], lowest)] if sign else [(operator.ge, lowest), (operator.lt, _after(numbers))]
