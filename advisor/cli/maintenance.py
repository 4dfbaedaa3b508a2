"""`rebuild-index`, `status` and `config`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from advisor.cli.console import open_advisor, print_lines

if TYPE_CHECKING:
    from advisor.facade import Advisor


@click.command()
@click.option("--source", metavar="URL_OR_PATH", help="Use this feed until the next rebuild or change of index_url.")
@click.option("--force", is_flag=True, help="Rebuild even if the feed is unchanged, or has shrunk by over half.")
def rebuild_index(source: str | None, force: bool) -> None:
    """Fetch the registry and build the index."""
    with open_advisor() as advisor:
        manifest, built = advisor.rebuild(source, force)
    date = manifest.feed_date or "unknown"
    summary = f"Indexed {manifest.indexed:,} plugins, skipped {manifest.skipped:,}. Feed date: {date}."
    print_lines([summary if built else f"The feed is unchanged. {summary}"])


@click.command()
def status() -> None:
    """Show the index's source, age and size, where files are, and whether DSH is attached."""
    with open_advisor() as advisor:
        print_lines(f"{label + ':':<14}{value}" for label, value in _status_rows(advisor))


@click.command()
def config() -> None:
    """Print the settings in force, as TOML that can be saved as config.toml."""
    with open_advisor() as advisor:
        # As bytes, because TOML is UTF-8 on every console.
        sys.stdout.buffer.write(advisor.settings.to_toml().encode(errors="surrogateescape") + b"\n")


def _status_rows(advisor: "Advisor") -> Iterator[tuple[str, object]]:
    from advisor.host.attachment import describe_attachment
    from advisor.notices import describe_age
    from indexer.cache.source import public_name

    store, paths = advisor.store, advisor.paths
    manifest = store.manifest()
    yield "Source", public_name(manifest.origin.source if manifest else store.index_url)
    if not manifest:
        yield "Index", "none yet; the first search or `plugin-advisor rebuild-index` builds it"
    else:
        megabytes = sum(size for size, *_ in manifest.files.values()) / 1e6
        remark = "" if store.is_usable(manifest) else "; outdated or damaged, so the next search rebuilds it"
        yield "Index", f"{manifest.indexed:,} plugins, {megabytes:.1f} MB{remark}"
        yield "Feed date", manifest.feed_date or "unknown"
        if not manifest.is_starter:
            yield (
                "Age",
                describe_age(manifest.age_seconds).en + (" (expired)" if advisor.is_expired(manifest) else ""),
            )
    if failure := store.last_failure():
        yield "Last refresh", failure
    for label, file in (("Config", paths.config_file), ("Lexicon", paths.lexicon_file)):
        yield label, f"{file}{'' if file.exists() else ' (not present)'}"
    yield "Cache", paths.cache_folder
    yield "DSH", describe_attachment()
