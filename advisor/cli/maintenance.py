"""`rebuild-index`, `status` and `config`."""

import click

from advisor.cli.console import open_advisor, print_file, print_lines, print_notices
from lexicon.message import Message, joined
lazy from advisor.cards.status import status_lines
lazy from advisor.host.routes import describe_routes
lazy from advisor.notices import catalogue_notices


@click.command()
@click.option("--source", metavar="URL_OR_PATH", help="Use this feed in place of index_url until the next rebuild.")
@click.option("--force", is_flag=True, help="Rebuild even if the feed is unchanged, or has lost over half its data.")
def rebuild_index(source: str | None, force: bool) -> None:
    """Fetch the registry and build the index."""
    with open_advisor() as advisor:
        manifest, built = advisor.rebuild(source, force)
        language = advisor.language()
    date = Message(manifest.feed_date or "unknown", manifest.feed_date or "未知")
    indexed, skipped, more = manifest.indexed, manifest.skipped, manifest.only_catalogued
    parts = [
        Message(
            f"Indexed {indexed:,} plugins, skipped {skipped:,}. Feed date: {date.en}.",
            f"已索引 {indexed} 个插件，跳过 {skipped} 个。数据日期：{date.zh}。",
        )
    ]
    if more:
        parts.append(Message(f"Catalogues add {more:,} unchecked ones.", f"插件目录另有 {more} 个未经检查的插件。"))
    if not built:
        parts.insert(0, Message("The feed is unchanged.", "数据没有变化。"))
    print_notices(catalogue_notices(manifest), language)
    print_lines([joined(parts, " ", "").say(language)])


@click.command()
def status() -> None:
    """Show the index's source, age and size, where files are, and whether DSH is attached."""
    with open_advisor() as advisor:
        print_lines(status_lines(advisor, describe_routes()))


@click.command()
def config() -> None:
    """Print the settings in force, as TOML that can be saved as config.toml."""
    with open_advisor() as advisor:
        print_file(advisor.settings.to_toml())
