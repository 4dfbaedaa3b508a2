"""The card in a terminal. click strips the colours when the output is not one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from click import style, unstyle

from advisor.cards import wording
from advisor.cards.width import shorten, width, wrap
from advisor.results import Hit, SearchResult
from indexer.registry.plugin import Plugin
from lexicon.message import Language, Message
from ranking.gate import UNCHECKED

_INDENT = "  "
_SHOW_ALL = Message(" --all shows them.", "加 --all 可查看。")


class TerminalCard(NamedTuple):
    language: Language
    columns: int
    attribution: bool
    install_name: Callable[[Plugin], str | None]  # a spelling that could mean no other plugin
    is_installed: Callable[[Plugin], bool]

    def search(self, result: SearchResult) -> Iterator[str]:
        if not result.hits:
            yield from self._wrap(self._say(wording.NO_MATCH))
        else:
            best, *others = result.hits
            yield style(self._say(wording.MOST_STARRED if result.query.is_empty else wording.BEST_MATCH), bold=True)
            yield from self.in_full(best)
            if others:
                yield ""
                yield style(self._say(wording.ALTERNATIVES), bold=True)
                yield from (self._in_brief(place, hit) for place, hit in enumerate(others, 2))
        if result.held_back:
            yield ""
            yield from self._wrap(self._say(wording.held_back(result.held_back)) + self._say(_SHOW_ALL))

    def in_full(self, hit: Hit) -> Iterator[str]:
        plugin = hit.plugin
        owner = [f"@{plugin.owner}"] if plugin.owner else []
        topics = [f"#{topic}" for topic in plugin.topics]
        yield from self._flow([style(plugin.bare_name, fg="cyan", bold=True), *owner, f"★ {plugin.stars:,}", *topics])
        yield from self._flow(
            [*self._badges(plugin), *([self._say(wording.release(hit.release))] if hit.release else [])]
        )
        # The bar keeps a description from passing for a line of ours.
        description = plugin.description_in(self.language) or self._say(wording.NO_DESCRIPTION)
        yield from self._wrap(description, _INDENT + "│ ")
        for objection in _beyond_badges(hit):
            text = self._say(Message(f"Fails the quality gate: {objection.en}.", f"未通过质量门槛：{objection.zh}。"))
            yield from (style(line, fg="red") for line in self._wrap(text, _INDENT))
        # These two stay on one line each, to be pasted.
        if hit.install_command:
            yield _INDENT + style(hit.install_command, bold=True)
        if plugin.url:
            yield _INDENT + style(plugin.url, underline=True)

    def footer(self, feed_date: str) -> Iterator[str]:
        if self.attribution:
            yield ""
            yield from (style(line, dim=True) for line in self._wrap(self._say(wording.attribution(feed_date))))

    def _in_brief(self, place: int, hit: Hit) -> str:
        plugin = hit.plugin
        facts = [f"★ {plugin.stars:,}", *self._badges(plugin, brief=True)]
        if hit.release:
            facts.insert(0, f"v{hit.release.version.removeprefix('v')}")
        if hit.compatible is False:
            facts.append(style(f"[{self._say(wording.MISFIT)}]", fg="red"))
        elif _beyond_badges(hit):
            facts.append(style(self._say(Message("[fails the gate]", "[未过门槛]")), fg="red"))
        # The name is never cut, since it is what to pass to `install` or `show`.
        name = self.install_name(plugin) or shorten(plugin.name, self.columns // 2)
        line = " ".join([f"{_INDENT}{place}.", style(name, fg="cyan"), *facts])
        room = self.columns - width(unstyle(line)) - len(" │ ")
        description = plugin.description_in(self.language)
        return f"{line} │ {shorten(description, room)}" if description and room >= 8 else line

    def _badges(self, plugin: Plugin, brief: bool = False) -> list[str]:
        badges = wording.badges(plugin)
        if brief and len(badges) > 1 and badges[0].colour == "green":
            del badges[0]  # level 5 goes without saying
        if self.is_installed(plugin):
            badges.append(wording.Badge(wording.INSTALLED, "blue"))
        return [style(f"[{self._say(badge.text)}]", fg=badge.colour) for badge in badges]

    def _flow(self, pieces: list[str]) -> list[str]:
        lines = [_INDENT + pieces[0]]
        for piece in pieces[1:]:
            if width(unstyle(f"{lines[-1]}  {piece}")) > self.columns:
                lines.append(_INDENT + piece)
            else:
                lines[-1] += f"  {piece}"
        return lines

    def _wrap(self, text: str, prefix: str = "") -> list[str]:
        return [prefix + line for line in wrap(text, self.columns - len(prefix))]

    def _say(self, message: Message) -> str:
        return message.say(self.language)


def _beyond_badges(hit: Hit) -> list[Message]:
    return [objection for objection in hit.objections if objection != UNCHECKED]
