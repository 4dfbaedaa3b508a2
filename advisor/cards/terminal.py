"""The card in a terminal. click strips the colours when the output is not one."""

from collections.abc import Iterator
from typing import NamedTuple

from click import style, unstyle

from advisor.cards import wording
from advisor.cards.viewer import Viewer
from advisor.cards.width import shorten, width, wrap
from advisor.results import Hit, SearchResult
from indexer.registry.plugin import Plugin
from lexicon.message import Message
from ranking.gate import UNCHECKED
from ranking.query.model import Query

INDENT = "  "
_BAR = "│ "  # keeps a description from passing for a line of ours
_SHOW_ALL = Message(" (--all shows them)", "（加 --all 可查看）")


class TerminalCard(NamedTuple):
    viewer: Viewer
    columns: int

    def search(self, result: SearchResult) -> Iterator[str]:
        say = self.viewer.say
        if not result.hits:
            yield from self.wrapped(say(wording.NO_MATCH))
        else:
            best, *others = result.hits
            yield style(say(wording.heading(result)), bold=True)
            yield from self.in_full(best)
            if others:
                yield ""
                yield style(say(wording.ALTERNATIVES), bold=True)
                for place, hit in enumerate(others, 2):
                    yield from self.in_brief(f"{INDENT}{place}. ", hit, result.query)
        if held_back := wording.held_back(result, wording.full_name):
            yield ""
            yield from self.wrapped(say(wording.HELD_BACK) + say(_SHOW_ALL))
            for line in held_back:
                yield from self.wrapped(say(line), INDENT)

    def in_full(self, hit: Hit) -> Iterator[str]:
        plugin, say = hit.plugin, self.viewer.say
        owner = [f"@{plugin.owner}"] if plugin.owner else []
        topics = [f"#{topic}" for topic in plugin.topics]
        yield from self._flow([style(plugin.bare_name, fg="cyan", bold=True), *owner, f"★ {plugin.stars:,}", *topics])
        yield from self._flow([*self._badges(plugin), *([say(wording.release(hit.release))] if hit.release else [])])
        yield from self.wrapped(
            plugin.description_in(self.viewer.language) or say(wording.NO_DESCRIPTION), INDENT + _BAR
        )
        if lacking := wording.lacking(hit):
            yield from (style(line, fg="yellow") for line in self.wrapped(say(lacking), INDENT))
        if objections := _beyond_badges(hit):
            yield from (style(line, fg="red") for line in self.wrapped(say(wording.fails_gate(objections)), INDENT))
        yield from self.to_paste(hit)

    def to_paste(self, hit: Hit) -> Iterator[str]:
        """Never wrapped."""
        if command := self.viewer.install_command(hit):
            yield INDENT + style(command, bold=True)
        if hit.plugin.url:
            yield INDENT + style(hit.plugin.url, underline=True)

    def in_brief(self, lead: str, hit: Hit, query: Query | None = None) -> Iterator[str]:
        plugin, say, margin = hit.plugin, self.viewer.say, " " * width(lead)
        facts = [f"★ {plugin.stars:,}", *self._badges(plugin, brief=True)]
        if hit.compatible is False:
            facts.append(style(f"[{say(wording.MISFIT)}]", fg="red"))
        elif _beyond_badges(hit):
            facts.append(style(say(Message("[fails the gate]", "[未过门槛]")), fg="red"))
        if hit.release:
            facts.append(say(wording.release(hit.release)))
        yield from self._flow([style(self.name(plugin), fg="cyan"), *facts], lead)
        if gist := self.viewer.gist(plugin, self.columns - len(margin + _BAR), query):
            yield margin + _BAR + gist

    def name(self, plugin: Plugin) -> str:
        """What to pass to `install` or `show`, and so never cut."""
        return self.viewer.install_name(plugin) or shorten(plugin.name, self.columns // 2)

    def footer(self, feed_date: str) -> Iterator[str]:
        if self.viewer.attribution:
            yield ""
            yield from (style(line, dim=True) for line in self.wrapped(self.viewer.say(wording.attribution(feed_date))))

    def wrapped(self, text: str, prefix: str = "") -> list[str]:
        return [prefix + line for line in wrap(text, self.columns - len(prefix))]

    def _badges(self, plugin: Plugin, brief: bool = False) -> list[str]:
        badges = wording.badges(plugin)
        if brief and len(badges) > 1 and badges[0].colour == "green":
            del badges[0]  # level 5 goes without saying
        if self.viewer.is_installed(plugin):
            badges.append(wording.Badge(wording.INSTALLED, "blue"))
        return [style(f"[{self.viewer.say(badge.text)}]", fg=badge.colour) for badge in badges]

    def _flow(self, pieces: list[str], lead: str = INDENT) -> list[str]:
        lines = [lead + pieces[0]]
        for piece in pieces[1:]:
            if width(unstyle(f"{lines[-1]}  {piece}")) > self.columns:
                lines.append(" " * width(lead) + piece)
            else:
                lines[-1] += f"  {piece}"
        return lines


def _beyond_badges(hit: Hit) -> list[Message]:
    return [objection for objection in hit.objections if objection != UNCHECKED]
