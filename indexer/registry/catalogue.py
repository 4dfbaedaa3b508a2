"""Parsing a catalogue: an index in format 1 of DSH's plugin market. An unusable entry costs only itself."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from indexer.registry import values
from indexer.registry.compatibility import newest_first
from indexer.registry.document import Feed, FeedError, read_document
from indexer.registry.identity import github_identity, repository_in
from indexer.registry.plugin import Plugin, Release
from indexer.registry.targets import is_target, npm_package
from indexer.registry.values import MAX_DESCRIPTION, MAX_LABEL, MAX_NAME, count, table, text
from lexicon.text import is_chinese

FORMAT = 1
MAX_RELEASES = 100
_MAX_RANGE = 256
_LAST_SECOND = 2**32
_COMMIT = re.compile("[0-9a-f]{40}(?:[0-9a-f]{24})?")


def parse_catalogue(body: bytes, source: str) -> Feed:
    return read_document(body, source, partial(read_catalogue, source))


def is_catalogue(envelope: dict[str, Any]) -> bool:
    return count(envelope.get("format")) > 0


def read_catalogue(source: str, envelope: dict[str, Any], entries: Iterable[Any], total: int) -> Feed:
    if not is_catalogue(envelope):
        raise FeedError(
            f'{source} is not a catalogue: it lacks "format": {FORMAT}. Check the address.',
            f'{source} 不是插件目录：缺少 "format": {FORMAT}。请检查地址。',
        )
    if (number := count(envelope["format"])) != FORMAT:
        raise FeedError(
            f"{source} is in format {number}, and this version reads format {FORMAT}. Upgrade plugin-advisor.",
            f"{source} 的格式为 {number}，此版本只能读取格式 {FORMAT}。请升级 plugin-advisor。",
        )
    plugins: dict[str, Plugin] = {}
    for entry in entries:
        if isinstance(entry, dict) and (plugin := _plugin(entry)):
            plugins.setdefault(plugin.id, plugin)
    if not plugins:
        raise FeedError(
            f"{source} lists no usable plugins among its {total:,} entries. Try again later, or check the source.",
            f"{source} 的 {total} 个条目中没有可用的插件。请稍后再试，或检查数据源。",
        )
    return Feed(list(plugins.values()), total - len(plugins))


def _plugin(entry: dict[str, Any]) -> Plugin | None:
    name, versions = text(entry.get("name"), MAX_NAME), entry.get("versions")
    if npm_package(name) != name or not isinstance(versions, list):
        return None
    by_version = {text(version.get("version"), MAX_LABEL): version for version in map(table, reversed(versions))}
    by_target: defaultdict[str | None, list[Release]] = defaultdict(list)
    for number in _by_preference(by_version, text(table(entry.get("dist-tags")).get("latest"), MAX_LABEL)):
        by_target[_target(name, table(by_version[number].get("source")))].append(_release(number, by_version[number]))
    if not by_target:
        return None
    # Releases from another source than the preferred one's are other code.
    target, releases = next(iter(by_target.items()))
    description, translation = _texts(entry.get("description") or entry.get("title"))
    page, metadata = table(entry.get("repository")).get("url"), table(entry.get("metadata"))
    return Plugin(
        id=name,
        name=name,
        description=description,
        topics=values.topics([metadata.get("category")]),
        url=values.link(entry.get("homepage")) or values.link(page),
        repository=_repository(target) or _repository(page),
        install_target=target,
        unchecked=True,
        package=name,
        releases=tuple(releases[:MAX_RELEASES]),
        translation=translation,
    )


def _by_preference(versions: Iterable[str], latest: str) -> list[str]:
    """As DSH chooses: the highest stable version, and a prerelease only if none is stable or it is tagged latest."""
    numbers = newest_first(versions)
    offered = [number for number in numbers if "-" not in number.partition("+")[0]] or numbers
    return list(dict.fromkeys([latest, *offered])) if latest in numbers else offered


def _release(number: str, version: dict[str, Any]) -> Release:
    published = count(version.get("publishTimestamp"), _LAST_SECOND * 1000)
    if published >= _LAST_SECOND:  # in milliseconds
        published //= 1000
    dsh_range = text(table(version.get("engines")).get("dsh"), _MAX_RANGE)
    commit = text(table(version.get("source")).get("commit"), MAX_NAME).lower()
    return Release(
        number,
        published if published < _LAST_SECOND else 0,
        "" if dsh_range.endswith("…") else dsh_range,
        commit if _COMMIT.fullmatch(commit) else "",
    )


def _target(name: str, source: dict[str, Any]) -> str | None:
    if (kind := values.flag(source.get("type"))) == "npm":
        # A target can't name a registry, and the same name in the user's own may be anybody's code.
        return None if source.get("registry") else name
    if kind != "git" or not (repository := _repository(source.get("url"))):
        return None
    folder = text(source.get("path"), MAX_NAME).removeprefix("./")
    is_root = github_identity(repository, folder) == github_identity(repository)
    target = f"github:{repository}" if is_root else f"github:{repository}#path:{folder}"
    return target if is_target(target) else None


def _repository(address: object) -> str:
    return repository_in(text(address, MAX_DESCRIPTION))


def _texts(value: object) -> tuple[str, str]:
    """The English text, or the only one, and the Chinese if there are both."""
    if not isinstance(value, dict):
        return text(value, MAX_DESCRIPTION), ""
    tags = sorted(tag for tag in value if tag.lower().startswith("zh"))  # zh and zh-CN come before zh-TW
    english, chinese = (text(value.get(tag), MAX_DESCRIPTION) for tag in ("en", tags[0] if tags else "zh"))
    return english or chinese, chinese if english not in ("", chinese) and any(map(is_chinese, chinese)) else ""
