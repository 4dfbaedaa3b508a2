import ast
import re

from advisor.cli import cli
from tests.support import ROOT

SAVED_IN_A_FILE = "# written by"  # the remark on the rows of `attach`


def test_no_message_spells_our_command_by_itself():
    spelled = re.compile(rf"plugin-advisor ({'|'.join(cli.commands)}|--)")
    found = []
    for file in (
        file for package in ("advisor", "indexer", "lexicon", "ranking") for file in (ROOT / package).rglob("*.py")
    ):
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        found += [
            f"{file}:{text.lineno}"
            for text in texts
            if spelled.search(str(text.value)) and not str(text.value).startswith(SAVED_IN_A_FILE)
        ]
    assert found == [], "use lexicon.command.program()"
