"""The JSON of a feed or a catalogue, read an entry at a time so that the decoded whole is never in memory."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec

from indexer.registry.plugin import Plugin
from lexicon.message import AdvisorError
from lexicon.textfile import decode

MAX_ENTRIES = 1_000_000


class FeedError(AdvisorError):
    """The source gave no usable feed or catalogue."""


class Feed(NamedTuple):
    plugins: list[Plugin]
    skipped: int
    date: str = ""  # YYYY-MM-DD, or empty


def read_document(body: bytes, source: str, read: Callable[[dict[str, Any], Iterable[Any], int], Feed]) -> Feed:
    """`read` gets the top-level keys but `plugins`, the entries, and how many there are."""
    try:
        try:
            parts = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=dict[str, msgspec.Raw])
            entries = _checked(msgspec.json.decode(parts.pop("plugins", b""), type=list[msgspec.Raw]), source)
            envelope = {key: msgspec.json.decode(value) for key, value in parts.items()}
            return read(envelope, map(msgspec.json.Decoder().decode, entries), len(entries))
        except msgspec.DecodeError, UnicodeDecodeError:
            # Not strict JSON in UTF-8. The standard library mends what it can, and names what it can't.
            whole = _load_leniently(body, source)
            entries = _checked(whole.pop("plugins", None) if isinstance(whole, dict) else None, source)
            return read(whole, entries, len(entries))
    except RecursionError as error:
        raise FeedError(
            f"{source} is nested too deeply to be a feed. Check the source.", f"{source} 嵌套过深。请检查数据源。"
        ) from error


def _checked(entries: object, source: str) -> list[Any]:
    if not isinstance(entries, list):
        raise FeedError(
            f"{source} has no `plugins` list. Check that it is the registry's feed or a catalogue.",
            f"{source} 中没有 `plugins` 列表。请确认它是插件库数据或插件目录。",
        )
    if len(entries) > MAX_ENTRIES:
        raise FeedError(
            f"{source} is over the limit of {MAX_ENTRIES:,} entries. Use a smaller feed.",
            f"{source} 超过 {MAX_ENTRIES} 条的上限。请改用较小的数据源。",
        )
    return entries


def _load_leniently(body: bytes, source: str) -> Any:
    text = decode(body, errors="replace")
    if text[:200].lstrip().startswith("<"):
        raise FeedError(
            f"{source} is a web page, not the feed. A proxy may want you to log in.",
            f"{source} 是网页，不是插件数据。代理可能要求先登录。",
        )
    if not text or text.isspace():
        raise FeedError(f"{source} is empty. Fetch or save it again.", f"{source} 是空的。请重新获取或保存。")
    # A stray byte is mended; a file in another encoding would turn all its Chinese into noise.
    damaged = text.count("\ufffd") - body.count("\ufffd".encode())
    if damaged >= 8 and damaged * 4 > len(text) - len(text.encode("ascii", "ignore")):
        raise FeedError(
            f"{source} is not UTF-8 text. Save or serve the feed as UTF-8.",
            f"{source} 不是 UTF-8 文本。请以 UTF-8 保存或提供该文件。",
        )
    try:
        return json.loads(text, strict=False, parse_int=float)  # int() refuses very long numbers
    except ValueError as error:
        raise FeedError(
            f"{source} is cut short or is not JSON ({error}). Fetch or save it again.",
            f"{source} 不完整或不是 JSON（{error}）。请重新获取或保存。",
        ) from error
