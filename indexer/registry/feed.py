"""Parsing the registry feed. An unusable entry costs only itself."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from typing import Any

from indexer.registry import values
from indexer.registry.catalogue import is_catalogue, read_catalogue
from indexer.registry.document import Feed, FeedError, read_document
from indexer.registry.plugin import Plugin, Security, Verification
from indexer.registry.targets import listed_target
from indexer.registry.twins import reconcile
from indexer.registry.values import MAX_DESCRIPTION, MAX_LABEL, MAX_NAME, count, flag, table, text

_REPOSITORY = re.compile(r"(?:@|(?i:https?://(?:www\.)?github\.com/))([\w.-]+/[\w.-]+?)(?:\.git)?(?:[/#?].*)?", re.A)
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_MAX_REMEMBERED = 4096
_SAMPLED = 100


def parse_feed(body: bytes, source: str) -> Feed:
    """dsh.so's feed, or a catalogue in its place."""
    return read_document(body, source, partial(_read, source))


def _read(source: str, envelope: dict[str, Any], entries: Iterable[Any], total: int) -> Feed:
    date = _DATE.match(text(envelope.get("generatedAt") or envelope.get("generated"), MAX_LABEL))
    first = list(islice(entries := iter(entries), _SAMPLED))
    entries = chain(first, entries)
    # The feed may gain a `format` key of its own, but a catalogue has no install commands.
    if is_catalogue(envelope) and not any("install" in table(entry) for entry in first):
        return read_catalogue(source, envelope, entries, total)._replace(date=date[0] if date else "")
    plugins: list[Plugin] = []
    renamed_to: dict[int, str] = {}
    for entry in entries:
        if isinstance(entry, dict) and (plugin := _plugin(entry)):
            if plugin.health and (repository := _repository(table(entry["repoHealth"]).get("renamedTo"))):
                renamed_to[len(plugins)] = repository
            plugins.append(plugin)
    if not plugins:
        raise FeedError(
            f"{source} lists no usable plugins. Try again later, or check the source.",
            f"{source} 中没有可用的插件。请稍后再试，或检查数据源。",
        )
    skipped = total - len({plugin.id for plugin in plugins})
    return Feed(reconcile(plugins, renamed_to), skipped, date[0] if date else "")


def _plugin(entry: dict[str, Any]) -> Plugin | None:
    get = entry.get
    identifier = text(get("id"), MAX_NAME)
    name = identifier if get("name") == identifier else text(get("name"), MAX_NAME)
    if not (identifier or name):
        return None
    install, kind, health = get("install"), get("kind"), get("repoHealth")
    target, repository = listed_target(install) if isinstance(install, str) else (None, "")
    return Plugin(
        id=identifier or name,
        name=name or identifier,
        description=text(get("description"), MAX_DESCRIPTION),
        stars=count(get("stars")),
        topics=_topics(get("topics")),
        url=values.link(get("url")),
        # The target comes first: the owner on a card must be the one whose code is installed.
        repository=repository or _repository(get("alias"), get("source"), name),
        install_target=target,
        kind=_kind(kind) if kind else "",
        health=flag(health.get("status") if isinstance(health, dict) else health) if health else "",
        verification=_verification(get("verification")),
        security=_security(get("security")),
    )


def _read_once[T](read: Callable[[Any], T]) -> Callable[[Any], T]:
    """For fields that have few distinct values: entries then share the work and the result."""
    remembered: dict[str, T] = {}

    def recall(value: object) -> T:
        if (known := remembered.get(key := repr(value))) is None:
            known = read(value)
            if len(remembered) < _MAX_REMEMBERED and len(key) < MAX_NAME:
                remembered[key] = known
        return known

    return recall


_kind = _read_once(flag)
_topics = _read_once(values.topics)


@_read_once
def _verification(value: object) -> Verification:
    level = count(table(value).get("level"))
    return Verification(level if level <= 5 else 0, text(table(value).get("label"), MAX_LABEL))


@_read_once
def _security(value: object) -> Security:
    return Security(*(flag(table(value).get(key)) or "unknown" for key in ("status", "riskLevel")))


def _repository(*spellings: object) -> str:
    for spelling in spellings:
        if match := _REPOSITORY.fullmatch(text(spelling, MAX_NAME)):
            return match[1]
    return ""
