"""Plugins side by side in a terminal."""

from collections.abc import Iterator
from itertools import zip_longest

from click import style

from advisor.cards import wording
from advisor.cards.terminal import TerminalCard
from advisor.cards.width import padded, width, wrap
from advisor.results import Hit
from lexicon.message import Message, joined

_NARROWEST = 22
_RULE = " │ "
_YES, _NO = Message("yes", "是"), Message("no", "否")


def side_by_side(card: TerminalCard, hits: list[Hit]) -> Iterator[str]:
    """In several tables, if the terminal is too narrow for one."""
    facts = [_facts(card, hit) for hit in hits]
    labels = [label for label in facts[0] if any(each[label] for each in facts)]
    label_columns = max(width(card.viewer.say(label)) for label in labels)
    room = card.columns - label_columns
    abreast = max(1, min(len(hits), room // (_NARROWEST + len(_RULE))))
    columns = room // abreast - len(_RULE)
    for first in range(0, len(hits), abreast):
        for label in labels:
            cells = [wrap(each[label] or "-", columns) for each in facts[first : first + abreast]]
            for heading, *row in zip_longest([card.viewer.say(label)], *cells, fillvalue=""):
                line = _RULE.join([padded(heading, label_columns), *(padded(cell, columns) for cell in row)]).rstrip()
                yield style(line, bold=True) if label is labels[0] else line
        yield ""
    for hit in hits:
        yield style(card.name(hit.plugin), fg="cyan")
        yield from card.to_paste(hit)


def _facts(card: TerminalCard, hit: Hit) -> dict[Message, str]:
    plugin, viewer, say = hit.plugin, card.viewer, card.viewer.say
    reasons = joined(hit.objections, "; ", "；")
    passes = Message(f"no: {reasons.en}", f"否：{reasons.zh}") if hit.objections else _YES
    return {
        Message("Plugin", "插件"): card.name(plugin),
        Message("Author", "作者"): plugin.owner,
        Message("Stars", "星标"): f"{plugin.stars:,}",
        Message("Verdict", "评级"): say(joined([badge.text for badge in wording.badges(plugin)], ", ", "，")),
        Message("Passes gate", "通过门槛"): say(passes),
        Message("Version", "版本"): say(wording.release(hit.release)) if hit.release else "",
        Message("Fits DSH", "适用于 DSH"): "" if hit.compatible is None else say(_YES if hit.compatible else _NO),
        Message("Installed", "已安装"): say(_YES if viewer.is_installed(plugin) else _NO),
        Message("Topics", "主题"): ", ".join(plugin.topics),
        Message("What it does", "功能"): plugin.description_in(viewer.language),
    }
