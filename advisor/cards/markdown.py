"""The card in an agent: compact, all of it fit to show the user, and the feed's free text only ever inside quotes."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from advisor.cards import wording
from advisor.cards.viewer import Viewer
from advisor.cards.width import shorten
from advisor.results import Hit, SearchResult
from indexer.registry.plugin import Plugin
from lexicon.command import program
from lexicon.message import Message
from lexicon.printable import one_line
from ranking.query.model import Query

# In columns, which follow tokens more closely than characters do: a Chinese character counts twice.
_LONG, _SHORT, _NAME = 240, 120, 40
_MAX_URL, _MAX_NOTICE = 200, 800
_TOPIC = re.compile(r"[\w-]{1,24}", re.ASCII)
# No links, images, emphasis, formulas, entities, HTML or chat-template tags.
_MARKUP = str.maketrans({"<": "‹", ">": "›"} | {mark: "\\" + mark for mark in "\\[]*_~$&"})
# A bare address becomes a link whatever is escaped in it, so one of its marks gives way to a look-alike.
_ADDRESS_MARK = re.compile(r"(?ai):(?=//)|(?<=www)\.|(?<=[\w.+-])@(?=[\w.-]*\.[\w-]*[a-z])")
_LOOK_ALIKES = {":": "：", ".": "．", "@": "＠"}
_QUOTES = str.maketrans(dict.fromkeys('"`“”„‟＂〝〞', "'"))

_AT_A_TERMINAL = Message("At a terminal: ", "在终端安装：")
_HOW_TO_INSTALL = Message("To install one, say which.", "想安装哪个，直接说即可。")
_NOT_INSTALLABLE = Message("nothing to install", "无可安装内容")


class MarkdownCard(NamedTuple):
    viewer: Viewer

    def search(self, result: SearchResult) -> str:
        return "\n\n".join([*map(self.plain, result.notices), *self._blocks(result), *self.footer(result.feed_date)])

    def to_json(self, hit: Hit) -> dict[str, Any]:
        return self.viewer.to_json(hit) | {"description": self.viewer.gist(hit.plugin, _LONG)}

    def plain(self, message: Message) -> str:
        """For a message that can hold a server's or an entry's words. Only a command of ours stays as it is."""
        pieces = re.split(f"(`{re.escape(program())} [\\w .-]*`)", one_line(self.viewer.say(message), _MAX_NOTICE))
        return "".join(piece if place % 2 else _inert(piece) for place, piece in enumerate(pieces))

    def line(self, hit: Hit, query: Query | None = None, columns: int = _SHORT) -> str:
        plugin, say = hit.plugin, self.viewer.say
        name = self.viewer.install_name(plugin)
        parts = [f"`{name}`" if name else f"({say(_NOT_INSTALLABLE)})"]
        if plugin.bare_name.lower() not in (name or "").lower():
            parts.append(quoted(shorten(plugin.bare_name, _NAME)))
        if plugin.owner and f"{plugin.owner}/" not in (name or ""):
            parts.append(_inert(f"@{shorten(plugin.owner, _NAME)}"))
        badges = [badge.text for badge in wording.badges(plugin)]
        if self.viewer.is_installed(plugin):
            badges.append(wording.INSTALLED)
        parts += [f"★{plugin.stars}", f"[{', '.join(map(say, badges))}]"]
        if hit.release:
            parts.append(f"({say(wording.release(hit.release))})")
        summary = self.viewer.gist(plugin, columns, query)
        return " ".join([*parts, quoted(summary) if summary else say(wording.NO_DESCRIPTION)])

    def footer(self, feed_date: str) -> list[str]:
        return [self.viewer.say(wording.attribution(feed_date))] if self.viewer.attribution else []

    def _blocks(self, result: SearchResult) -> Iterator[str]:
        say = self.viewer.say
        if result.hits:
            best, *others = result.hits
            yield f"**{say(wording.heading(result))}**\n{self._in_full(best, result.query)}"
            if others:
                lines = (f"{place}. {self.line(hit, result.query)}" for place, hit in enumerate(others, 2))
                yield f"**{say(wording.ALTERNATIVES)}**\n\n" + "\n".join(lines)
            if any(not (hit.objections or self.viewer.is_installed(hit.plugin)) for hit in result.hits):
                yield say(_HOW_TO_INSTALL)
        else:
            yield say(wording.NO_MATCH)
        if held_back := wording.held_back(result, _mention):
            yield f"**{say(wording.HELD_BACK)}**\n\n" + "\n".join(f"- {self.plain(line)}" for line in held_back)

    def _in_full(self, hit: Hit, query: Query) -> str:
        plugin = hit.plugin
        facts = [f"#{topic}" for topic in plugin.topics[:3] if _TOPIC.fullmatch(topic)]
        if plugin.url and len(plugin.url) <= _MAX_URL:
            facts.append(f"<{plugin.url}>")
        lines = [f"1. {self.line(hit, query, _LONG)}", " ".join(facts)]
        if lacking := wording.lacking(hit):
            lines.insert(1, self.plain(lacking))
        if not self.viewer.is_installed(plugin) and (command := self.viewer.install_command(hit)):
            lines.append(f"{self.viewer.say(_AT_A_TERMINAL)}`{command}`")
        return "\n   - ".join(filter(None, lines))  # Markdown would run bare lines together


def quoted(text: str) -> str:
    return f'"{_inert(text.translate(_QUOTES))}"'


def _inert(text: str) -> str:
    return _ADDRESS_MARK.sub(lambda mark: _LOOK_ALIKES[mark[0]], text).translate(_MARKUP)


def _mention(plugin: Plugin) -> str:
    """Not in backticks, which mark what can be installed."""
    return f'"{shorten(wording.full_name(plugin), 2 * _NAME).translate(_QUOTES)}"'
