"""No text reaches a user in English alone, `--help` aside. This reads the source."""

import ast
import re

import pytest

from lexicon.message import AdvisorError, Message
from lexicon.text import is_chinese
from tests.support import ROOT

PACKAGES = ("advisor", "bundle", "indexer", "lexicon", "ranking")
PAIRS = ("Message", "AdvisorError", "ConfigError", "FeedError", "SetupError", "_PassingError")
# These take text that is not for users: help, words to the model, patterns and logs.
NOT_FOR_USERS = ("option", "argument", "Tool", "instructed", "compile", "exception")
# The layers below these reach users only through a Message, and their other English is that of dsh or pnpm.
FRONT_ENDS = ("advisor/agent/", "advisor/cards/", "advisor/cli/", "advisor/upkeep/", "advisor/notices.py")
SAME_IN_BOTH = ("_TO_THE_MODEL", "_CREDIT")
WRITERS = ("print", "echo", "secho", "prompt", "confirm", "input", "stdout.write", "stderr.write", "buffer.write")
MAY_WRITE = ("advisor/cli/console.py", "advisor/__main__.py", "bundle/prepare.py")
PHRASE = re.compile(r"(?<![\w-])[A-Za-z][a-z']*,? (?:[a-z']+,? )+[a-z]{2,}\b|^[A-Z][a-z]+(?: [a-z]+)?[.…]$")


def wording(node):
    """The literal text in an expression, without commands in backticks."""
    pieces = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return re.sub("`[^`]*`", "", "\0".join(pieces))


def has_chinese(node):
    return any(map(is_chinese, wording(node)))


def is_call(node, names):
    return isinstance(node, ast.Call) and f".{ast.unparse(node.func)}".endswith(tuple(f".{name}" for name in names))


def faults(node, file):
    """Each as its line and what is wrong."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if is_call(node, WRITERS) and file not in MAY_WRITE:
        yield node.lineno, "writes past the console"
    if is_call(node, NOT_FOR_USERS):
        return
    if is_call(node, PAIRS) and not any(isinstance(each, ast.Starred) for each in node.args):
        if len(node.args) < 2:
            yield node.lineno, "has no Chinese"
        elif re.search("[A-Za-z]{2}", wording(node.args[0])) and not has_chinese(node.args[1]):
            yield node.lineno, "its Chinese is not Chinese"
        return
    if isinstance(node, ast.Assign):
        target = ast.unparse(node.targets[0])
        if target in SAME_IN_BOTH or (target == "(en, zh)" and has_chinese(node)):
            return
    if isinstance(node, (ast.Constant, ast.JoinedStr)):
        if file.startswith(FRONT_ENDS) and PHRASE.search(wording(node)) and not has_chinese(node):
            yield node.lineno, f"English outside a Message: {PHRASE.search(wording(node))[0]}"
        return
    for child in ast.iter_child_nodes(node):
        yield from faults(child, file)


def test_the_source_has_no_english_only_message():
    files = {file.relative_to(ROOT).as_posix(): file for package in PACKAGES for file in (ROOT / package).rglob("*.py")}
    found = [
        f"{name}:{line}: {fault}"
        for name, file in files.items()
        for line, fault in faults(ast.parse(file.read_bytes()), name)
    ]
    assert len(files) > 100
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        'raise AdvisorError("It broke.")',
        'Message("It broke.", "It broke.")',
        'Message(f"{name} broke.", "")',
        "click.echo(text)",
        "sys.stderr.write(text)",
        'print_lines([f"Nothing was found for {name}."])',
        'raise click.UsageError("Give a name or a link.")',
        'yield "Done."',
    ],
)
def test_the_walk_finds_each_kind_of_fault(source):
    assert len(list(faults(ast.parse(source), "advisor/cli/new.py"))) == 1


@pytest.mark.parametrize("kind", [Message, AdvisorError])
def test_the_chinese_is_required(kind):
    with pytest.raises(TypeError):
        kind("English alone")
