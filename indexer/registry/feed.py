"""Parsing the registry feed. An unusable entry costs only itself."""

import json
import math
import re
from typing import Any, NamedTuple

from indexer.registry.plugin import Plugin, Security, Verification
from indexer.registry.renames import merge_renamed
from indexer.registry.targets import github_repository, target_in
from indexer.registry.twins import share_verdicts
from lexicon.message import AdvisorError
from lexicon.printable import one_line
from lexicon.textfile import decode

MAX_ENTRIES = 1_000_000
MAX_DESCRIPTION = 2000
MAX_NAME = 214  # npm's own limit
MAX_TOPICS = 20
MAX_LABEL = 60
MAX_STARS = 2**31 - 1

_REPOSITORY = re.compile(r"(?:@|https://github\.com/)([\w.-]+/[\w.-]+?)(?:\.git)?(?:/.*)?", re.ASCII)
_URL = re.compile(r"https?://[\w.:-]+(?:/[\w./%~@+=&?#:-]*)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


class FeedError(AdvisorError):
    """The source gave no usable feed."""


class Feed(NamedTuple):
    plugins: list[Plugin]
    skipped: int
    date: str  # YYYY-MM-DD, or empty


def parse_feed(body: bytes, source: str) -> Feed:
    envelope = _load(body, source)
    entries = envelope.get("plugins") if isinstance(envelope, dict) else None
    if not isinstance(entries, list):
        raise FeedError(f"{source} has no `plugins` list. Check that it is the registry's feed.")
    if len(entries) > MAX_ENTRIES:
        raise FeedError(f"{source} is over the limit of {MAX_ENTRIES:,} entries. Use a smaller feed.")
    plugins: dict[str, Plugin] = {}
    renamed_to: dict[str, str] = {}
    for entry in entries:
        plugin = _plugin(entry) if isinstance(entry, dict) else None
        if plugin and plugin.id not in plugins:
            plugins[plugin.id] = plugin
            if plugin.health == "renamed":
                renamed_to[plugin.id] = _repository(_table(entry["repoHealth"]).get("renamedTo"))
    if not plugins:
        raise FeedError(f"{source} lists no usable plugins. Try again later, or check the source.")
    date = _DATE.match(_text(envelope.get("generatedAt") or envelope.get("generated"), MAX_LABEL))
    return Feed(
        share_verdicts(merge_renamed(plugins, renamed_to)), len(entries) - len(plugins), date[0] if date else ""
    )


def _load(body: bytes, source: str) -> Any:
    text = decode(body, errors="replace")
    if text[:200].lstrip().startswith("<"):
        raise FeedError(f"{source} is a web page, not the feed. A proxy may want you to log in.")
    if not text or text.isspace():
        raise FeedError(f"{source} is empty. Fetch or save it again.")
    # A stray byte is mended; a file in another encoding would turn all its Chinese into noise.
    damaged = text.count("\ufffd") - body.count("\ufffd".encode())
    if damaged >= 8 and damaged * 4 > len(text) - len(text.encode("ascii", "ignore")):
        raise FeedError(f"{source} is not UTF-8 text. Save or serve the feed as UTF-8.")
    try:
        return json.loads(text, strict=False, parse_int=float)  # int() refuses very long numbers
    except RecursionError as error:
        raise FeedError(f"{source} is nested too deeply to be a feed. Check the source.") from error
    except ValueError as error:
        raise FeedError(f"{source} is cut short or is not JSON ({error}). Fetch or save it again.") from error


def _plugin(entry: dict[str, Any]) -> Plugin | None:
    identifier, name = _text(entry.get("id"), MAX_NAME), _text(entry.get("name"), MAX_NAME)
    if not (identifier or name):
        return None
    install = entry.get("install")
    target = target_in(install) if isinstance(install, str) else None
    url = _text(entry.get("url"), MAX_DESCRIPTION)
    verification, security = _table(entry.get("verification")), _table(entry.get("security"))
    level = _count(verification.get("level"))
    health = entry.get("repoHealth")
    return Plugin(
        id=identifier or name,
        name=name or identifier,
        description=_text(entry.get("description"), MAX_DESCRIPTION),
        stars=_count(entry.get("stars")),
        topics=_topics(entry.get("topics")),
        url=url if _URL.fullmatch(url) else "",
        # The target comes first: the owner on a card must be the one whose code is installed.
        repository=github_repository(target or "") or _repository(entry.get("alias"), entry.get("source"), name),
        install_target=target,
        kind=_flag(entry.get("kind")),
        health=_flag(health.get("status") if isinstance(health, dict) else health),
        verification=Verification(level if level <= 5 else 0, _text(verification.get("label"), MAX_LABEL)),
        security=Security(_flag(security.get("status")) or "unknown", _flag(security.get("riskLevel")) or "unknown"),
    )


def _text(value: object, limit: int) -> str:
    if isinstance(value, float):
        return f"{value:.15g}" if math.isfinite(value) else ""
    return one_line(value, limit) if isinstance(value, str) else ""


def _flag(value: object) -> str:
    """A status word. One that can't be read is "unknown", which never passes for absent."""
    return (_text(value, MAX_LABEL).lower() or "unknown") if value else ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    if not isinstance(value, float | str):
        return 0
    try:
        return max(0, min(int(float(str(value).replace(",", ""))), MAX_STARS))
    except (ValueError, OverflowError):
        return 0


def _topics(value: object) -> tuple[str, ...]:
    topics = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else []
    return tuple(filter(None, (_text(topic, MAX_LABEL) for topic in topics[:MAX_TOPICS])))


def _repository(*spellings: object) -> str:
    for spelling in spellings:
        if match := _REPOSITORY.fullmatch(_text(spelling, MAX_NAME)):
            return match[1]
    return ""
