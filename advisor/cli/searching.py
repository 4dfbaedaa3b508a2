"""`search` and `show`."""

import json
import sys
from functools import partial
from typing import TYPE_CHECKING

import click

from advisor.cli.console import language_option, open_advisor, print_lines, print_notices, terminal_columns
from lexicon.command import program
from lexicon.message import Language, Message

if TYPE_CHECKING:
    from advisor.cards.terminal import TerminalCard
    from advisor.facade import Advisor
    from advisor.results import SearchResult


@click.command()
@click.argument("query", nargs=-1)
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="How many results. Default: max_results.")
@click.option("--keywords", multiple=True, help="More words for the same need, in either language. Repeatable.")
@click.option("--all", "include_all", is_flag=True, help="Include plugins that fail the quality gate.")
@click.option("--explain", is_flag=True, help="Show how the query was read, and what each stage added.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@language_option
def search(
    query: tuple[str, ...],
    limit: int | None,
    keywords: tuple[str, ...],
    include_all: bool,
    explain: bool,
    as_json: bool,
    lang: Language | None,
) -> None:
    """Find plugins for a need, in Chinese or English.

    With no QUERY, list the most starred. Put -- before a query that starts with a dash.
    """
    with open_advisor() as advisor:
        result = advisor.search(
            " ".join(query), limit, keywords, include_all=include_all, explain=explain, language=lang
        )
        print_notices(result.notices, result.language)
        (_print_json if as_json else _print_card)(result, _card(advisor, result.language), explain)
    if not result.hits:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("name")
@language_option
def show(name: str, lang: Language | None) -> None:
    """Show one plugin in full.

    NAME is an id, a name, @owner/repo or an install target. Plugins that share it are all shown.
    """
    from advisor.results import Hit

    with open_advisor() as advisor:
        language, gate = lang or advisor.language(), advisor.gate()
        plugins, notices, feed_date = advisor.find(name), advisor.notices(), advisor.manifest().feed_date
    if not plugins:
        notices.append(
            Message(
                f"No plugin is named {name}. Try `{program()} search`.",
                f"没有名为 {name} 的插件，请试试 `{program()} search`。",
            )
        )
    elif len(plugins) > 1:
        notices.append(Message(f"{len(plugins)} plugins have this name.", f"有 {len(plugins)} 个插件使用此名称。"))
    print_notices(notices, language)
    if not plugins:
        raise click.exceptions.Exit(1)
    card = _card(advisor, language)
    hits = [Hit.judged(plugin, gate) for plugin in plugins]
    print_lines(["\n\n".join("\n".join(card.in_full(hit)) for hit in hits), *card.footer(feed_date)])


def _card(advisor: "Advisor", language: Language) -> "TerminalCard":
    from advisor.cards.terminal import TerminalCard
    from advisor.host.naming import offered_name
    from advisor.host.profile import installed_check

    install_name = partial(offered_name, advisor.find)
    return TerminalCard(language, terminal_columns(), advisor.settings.attribution, install_name, installed_check())


def _print_card(result: "SearchResult", card: "TerminalCard", explain: bool) -> None:
    from advisor.cards import explanation

    explained = explanation.lines(result) if explain else ()
    print_lines([*card.search(result), *explained, *card.footer(result.feed_date)])


def _print_json(result: "SearchResult", card: "TerminalCard", explain: bool) -> None:
    from advisor.cards import explanation

    data = result.to_json(card.install_name, card.is_installed)
    if explain:
        data["query"] = explanation.to_json(result.query)
    # Escapes keep the text whole on a console that can't show it.
    print_lines([json.dumps(data, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")])
