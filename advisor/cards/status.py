"""What `status` shows."""

from collections.abc import Iterator
from pathlib import Path

from advisor.cards.width import width
from advisor.facade import Advisor
from advisor.notices import describe_age
from indexer.cache.manifest import CatalogueRecord, Manifest
from indexer.cache.source import public_name
from lexicon.command import program
from lexicon.message import AdvisorError, Message
from lexicon.rows import parse_concepts
from lexicon.textfile import read_text

_Row = tuple[Message, Message]

_LABEL_COLUMNS = 14
_INDEX = Message("Index", "索引")
_ABSENT = Message("not present", "不存在")


def status_lines(advisor: Advisor, attachment: Message) -> Iterator[str]:
    language = advisor.language()
    for label, value in [*_rows(advisor), (_as_is("DSH"), attachment)]:
        heading = f"{label.say(language)}:"
        yield heading + " " * (_LABEL_COLUMNS - width(heading)) + value.say(language)


def _rows(advisor: Advisor) -> Iterator[_Row]:
    store, paths = advisor.store, advisor.paths
    manifest = store.manifest()
    source = _as_is(public_name(manifest.origin.source if manifest else store.index_url))
    yield (
        Message("Source", "数据源"),
        source._replace(zh="内置入门列表") if manifest and manifest.is_starter else source,
    )
    records = {record.source: record for record in manifest.catalogues} if manifest else {}
    for catalogue in store.catalogs_for(store.source_of(manifest)):
        yield Message("Catalogue", "插件目录"), _catalogue(records.get(catalogue, CatalogueRecord(catalogue)))
    if manifest:
        yield from _index_rows(advisor, manifest)
    else:
        command = f"`{program()} rebuild-index`"
        yield (
            _INDEX,
            Message(f"none yet; the first search or {command} builds it", f"尚无；首次搜索或 {command} 会建立"),
        )
    if failure := store.last_failure():
        yield Message("Last refresh", "上次刷新"), failure
    config = paths.config_file
    yield Message("Config", "配置"), _as_is(config) if config.exists() else _noted(config, _ABSENT)
    yield Message("Lexicon", "词库"), _lexicon(paths.lexicon_file)
    yield Message("Cache", "缓存"), _as_is(paths.cache_folder)
    yield Message("DSH version", "DSH 版本"), _dsh_version(advisor)


def _index_rows(advisor: Advisor, manifest: Manifest) -> Iterator[_Row]:
    size = f"{sum(size for size, *_ in manifest.files.values()) / 1e6:.1f} MB"
    en, zh = f"{manifest.indexed:,} plugins, {size}", f"{manifest.indexed} 个插件，{size}"
    if more := manifest.only_catalogued:
        en, zh = f"{en}, with {more:,} more from catalogues", f"{zh}，另有 {more} 个来自插件目录"
    if not _is_usable(advisor, manifest):
        en, zh = f"{en}; outdated or damaged, so the next search rebuilds it", f"{zh}；已过时或损坏，下次搜索时重建"
    yield _INDEX, Message(en, zh)
    yield Message("Feed date", "数据日期"), Message(manifest.feed_date or "unknown", manifest.feed_date or "未知")
    if not manifest.is_starter:
        age = describe_age(manifest.age_seconds)
        expired = Message(f"{age.en} (expired)", f"{age.zh}（已过期）")
        yield Message("Age", "距上次更新"), expired if advisor.is_expired(manifest) else age


def _is_usable(advisor: Advisor, manifest: Manifest) -> bool:
    try:
        return advisor.store.is_usable(manifest)
    except AdvisorError:  # the lexicon can't be read, and its own row says why
        return False


def _catalogue(record: CatalogueRecord) -> Message:
    name = public_name(record.source)
    if record.failure:
        return _noted(name, record.failure)
    return _as_is(name) if record.digest else _noted(name, Message("not fetched yet", "尚未获取"))


def _lexicon(file: Path) -> Message:
    if not file.exists():
        return _noted(file, _ABSENT)
    try:
        concepts = parse_concepts(read_text(file), file)
    except AdvisorError as error:
        return error.message
    terms = sum(len(concept.terms) + len(concept.everyday) for concept in concepts)
    return _noted(file, Message(f"{terms:,} term{'s' * (terms != 1)} read", f"已读取 {terms} 个词"))


def _dsh_version(advisor: Advisor) -> Message:
    if advisor.settings.dsh_version:
        return _noted(advisor.dsh_version, Message("set by dsh_version", "由 dsh_version 指定"))
    if advisor.dsh_version:
        return _noted(advisor.dsh_version, Message("last seen", "最近一次所见"))
    return Message("unknown, so nothing is held back for not fitting", "未知，因此不按兼容性过滤")


def _as_is(value: object) -> Message:
    return Message(str(value), str(value))


def _noted(value: object, note: Message) -> Message:
    return Message(f"{value} ({note.en})", f"{value}（{note.zh}）")
