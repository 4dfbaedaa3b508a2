"""The terminal: results on stdout; notices, progress and errors on stderr."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TextIO
lazy import shutil

import click

from lexicon.message import Language, Message
from lexicon.printable import one_line, without_secrets
lazy from advisor.cards.terminal import TerminalCard
lazy from advisor.cards.viewer import Viewer
lazy from advisor.facade import Advisor
lazy from advisor.language import user_language

_PLAIN_SYMBOLS = {"★": "*", "│": "|", "·": "-", "…": "~", "→": ">"}

language_option = click.option(
    "--lang",
    type=click.Choice(["zh", "en"]),
    help="Language of the answer. Default: the setting, else the query's, else the system's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def prepare_streams() -> None:
    """A GBK or ASCII console gets a stand-in for each character that it lacks."""
    codecs.register_error("stand-in", _stand_in)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def silence(stream: TextIO) -> None:
    """So that Python's last flush can't fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    )


@contextmanager
def open_advisor() -> Iterator[Advisor]:
    """With progress on one line of a terminal, which is wiped afterwards."""
    try:
        with Advisor.open(progress=_report_progress) as advisor:
            yield advisor
    finally:
        _show_progress("")


def print_lines(lines: Iterable[str]) -> None:
    _show_progress("")
    click.echo("\n".join(lines), file=sys.stdout, color=False if os.environ.get("NO_COLOR") else None)


def print_message(message: Message) -> None:
    print_lines([message.say(user_language())])


def print_json(data: dict[str, Any]) -> None:
    # Escapes keep the text whole on a console that can't show it.
    print_lines([json.dumps(data, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")])


def print_file(text: str) -> None:
    """As UTF-8 on every console, to be saved."""
    sys.stdout.buffer.write(text.encode(errors="surrogateescape") + b"\n")


def print_notices(notices: Iterable[Message], language: Language) -> None:
    _show_progress("")
    for notice in notices:
        tell(one_line(without_secrets(notice.say(language)), 4000) + "\n")


def complain(problem: Message) -> None:
    print_notices([Message(f"Error: {problem.en}", f"错误：{problem.zh}")], user_language())


def ask(question: str) -> str | None:
    """The line that was typed, or None if the input has ended."""
    at_terminal = sys.stdin and sys.stdin.isatty()
    tell(f"{question}\n[y/N] " + ("" if at_terminal else "\n"))
    return (sys.stdin and sys.stdin.readline()) or None


def tell(text: str) -> None:
    """A closed or full stderr must cost neither the results nor the exit status."""
    try:
        click.echo(text, nl=False, file=sys.stderr)
    except OSError:
        silence(sys.stderr)


def terminal_card(advisor: Advisor, language: Language, profile_name: str | None = None) -> TerminalCard:
    columns = max(30, min(shutil.get_terminal_size((100, 24)).columns, 120))
    return TerminalCard(Viewer(advisor, language, profile_name), columns)


def _report_progress(progress: Message) -> None:
    if sys.stderr.isatty():
        _show_progress(progress.say(_progress_language()))


@cache
def _progress_language() -> Language:
    return user_language()


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        tell(f"\r{text:<40}\r")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SYMBOLS.get(each, "?") for each in error.object[error.start : error.end]), error.end
