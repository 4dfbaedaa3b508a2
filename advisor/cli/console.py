"""The terminal: results on stdout; notices, progress and errors on stderr."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from indexer.printable import one_line
from lexicon.message import Language, Message

if TYPE_CHECKING:
    from advisor.facade import Advisor

_PLAIN_SYMBOLS = {"★": "*", "│": "|", "·": "-", "…": "~", "→": ">"}

language_option = click.option(
    "--lang",
    type=click.Choice(["zh", "en"]),
    help="Language of the answer. Default: the query's, else the system's.",
)


def prepare_streams() -> None:
    """A GBK or ASCII console gets a stand-in for each character that it lacks."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def silence_stdout() -> None:
    """So that Python's last flush can't fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def open_advisor() -> Iterator["Advisor"]:
    """With progress on one line of a terminal, which is wiped afterwards."""
    from advisor.facade import Advisor

    try:
        with Advisor.open(progress=_show_progress) as advisor:
            yield advisor
    finally:
        _show_progress("")


def print_lines(lines: Iterable[str]) -> None:
    _show_progress("")
    click.echo("\n".join(lines), file=sys.stdout, color=False if os.environ.get("NO_COLOR") else None)


def print_notices(notices: Iterable[Message], language: Language) -> None:
    _show_progress("")
    for notice in notices:
        click.echo(one_line(notice.say(language), 4000), file=sys.stderr)


def complain(problem: Message | str) -> None:
    from advisor.language import system_language

    en, zh = (problem, problem) if isinstance(problem, str) else problem
    print_notices([Message(f"Error: {en}", f"错误：{zh}")], system_language())


def terminal_columns() -> int:
    import shutil

    return max(30, min(shutil.get_terminal_size((100, 24)).columns, 120))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{text:<40}\r", nl=False, file=sys.stderr)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SYMBOLS.get(each, "?") for each in error.object[error.start : error.end]), error.end
