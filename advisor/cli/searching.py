"""`search` and `show`."""

from itertools import chain

import click

from advisor.cli.console import (
    json_option,
    language_option,
    open_advisor,
    print_json,
    print_lines,
    print_notices,
    terminal_card,
)
from lexicon.message import Language
lazy from advisor.cards import explanation
lazy from advisor.cards.comparison import side_by_side
lazy from advisor.cards.terminal import TerminalCard
lazy from advisor.notices import naming_notices
lazy from advisor.results import Hit, Order, SearchResult
lazy from advisor.upkeep.alarm import alarms


@click.command()
@click.argument("query", nargs=-1)
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="How many results. Default: max_results.")
@click.option("--keywords", multiple=True, help="More words for the same need, in either language. Repeatable.")
@click.option("--without", multiple=True, metavar="TEXT", help="Leave out a plugin, or all with TEXT. Repeatable.")
@click.option("--sort", type=click.Choice(["stars", "newest"]), help="Order the good matches by this.")
@click.option("--all", "include_all", is_flag=True, help="Include plugins that fail the quality gate.")
@click.option("--explain", is_flag=True, help="Show how the query was read, and what each stage added.")
@json_option
@language_option
def search(
    query: tuple[str, ...],
    limit: int | None,
    keywords: tuple[str, ...],
    without: tuple[str, ...],
    sort: Order | None,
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
            " ".join(query),
            limit,
            keywords,
            exclude=without,
            include_all=include_all,
            explain=explain,
            language=lang,
            sort=sort,
        )
        result.notices.extend(alarms(advisor))
        print_notices(result.notices, result.language)
        (_print_json if as_json else _print_card)(result, terminal_card(advisor, result.language), explain)
    if not result.hits:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@json_option
@language_option
def show(names: tuple[str, ...], as_json: bool, lang: Language | None) -> None:
    """Show one plugin in full, or several side by side.

    NAME is an id, a name, @owner/repo or an install target. If several plugins share it, all are shown, or
    in a comparison the most starred.
    """
    with open_advisor() as advisor:
        language, gate = lang or advisor.language(), advisor.gate()
        meant = {name: sorted(advisor.find(name), key=lambda plugin: -plugin.stars) for name in names}
        is_comparison = len(meant) > 1
        plugins = chain.from_iterable(each[:1] if is_comparison else each for each in meant.values())
        hits = [Hit.judged(plugin, gate) for plugin in dict.fromkeys(plugins)]
        notices, feed_date = advisor.notices() + naming_notices(meant), advisor.manifest().feed_date
        print_notices(notices, language)
        card = terminal_card(advisor, language)
        if as_json:
            said = [notice.say(language) for notice in notices]
            print_json({"plugins": list(map(card.viewer.to_json, hits)), "notices": said, "feed_date": feed_date})
        elif is_comparison and len(hits) > 1:
            print_lines([*side_by_side(card, hits), *card.footer(feed_date)])
        elif hits:
            print_lines(["\n\n".join("\n".join(card.in_full(hit)) for hit in hits), *card.footer(feed_date)])
    if not all(meant.values()):
        raise click.exceptions.Exit(1)


def _print_card(result: SearchResult, card: TerminalCard, explain: bool) -> None:
    explained = explanation.lines(result) if explain else ()
    print_lines([*card.search(result), *explained, *card.footer(result.feed_date)])


def _print_json(result: SearchResult, card: TerminalCard, explain: bool) -> None:
    data = result.to_json(card.viewer.to_json)
    if explain:
        data["query"] = explanation.to_json(result)
    print_json(data)
