import pkgutil

import click

from advisor.language import system_language
from lexicon.message import AdvisorError, Message

_COMMANDS = {"fit": "benchmarks.fit:fit", "latency": "benchmarks.latency:latency", "recall": "benchmarks.recall:recall"}


class _Commands(click.Group):
    """Each is imported when it is run, so that it needs only its own libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None


def main() -> None:
    try:
        _Commands(help="Measure relevance and speed, and fit the ranking.")(prog_name="python -m benchmarks")
    except AdvisorError as error:
        problem = error.message
    except ModuleNotFoundError as error:
        problem = Message(
            f'{error.name} is not installed. Run `pip install -e ".[bench]"` in the clone.',
            f'未安装 {error.name}。请在克隆目录中运行 `pip install -e ".[bench]"`。',
        )
    click.echo(Message(f"Error: {problem.en}", f"错误：{problem.zh}").say(system_language()), err=True)
    raise SystemExit(2)


if __name__ == "__main__":
    main()
