"""`install`, `remove`, `mcp`, `attach` and `detach`."""

import gc
import sys
from typing import TYPE_CHECKING

import click

from advisor.cli.console import open_advisor, print_lines, print_notices
from lexicon.message import AdvisorError, Message

if TYPE_CHECKING:
    from advisor.facade import Advisor
    from advisor.host.change import Change

_profile_option = click.option("--profile", metavar="P", help="The DSH profile. Default: web.")
_yes_option = click.option("--yes", "-y", is_flag=True, help="Agree in advance, instead of at the prompt.")


@click.command()
@click.argument("name")
@_profile_option
@_yes_option
@click.option(
    "--force",
    is_flag=True,
    help="Allow a plugin that is unlisted, unchecked or fails the gate. Asks at a terminal, even with --yes.",
)
def install(name: str, profile: str | None, yes: bool, force: bool) -> None:
    """Install a plugin into a DSH profile.

    NAME is an id, a name, @owner/repo or an install target. A failed install is rolled back.
    """
    from advisor.host.change import plan_install

    with open_advisor() as advisor:
        _confirm_and_carry_out(advisor, plan_install(advisor, name, profile, force=force), yes)


@click.command()
@click.argument("name")
@_profile_option
@_yes_option
def remove(name: str, profile: str | None, yes: bool) -> None:
    """Remove a plugin from a DSH profile.

    NAME is the installed package's name.
    """
    from advisor.host.change import plan_removal

    with open_advisor() as advisor:
        _confirm_and_carry_out(advisor, plan_removal(advisor, name, profile), yes)


@click.command()
def mcp() -> None:
    """Serve the agent tool over stdio, for DSH and other MCP clients."""
    from advisor.agent.server import serve
    from advisor.host.launcher import write_launcher

    write_launcher()
    gc.freeze()  # the SDK's import makes many objects and no garbage
    gc.enable()  # unlike other commands, this one lives long
    serve()


@click.command()
def attach() -> None:
    """Give the agent in every DSH profile the plugin_advisor tool."""
    from advisor.host import attachment

    file = attachment.patch_file()
    _report(
        Message(
            f"Attached, in {file}. Ask your DSH agent for a plugin; restart DSH if it lacks the tool.",
            f"已接入（{file}）。现在可以让 DSH 智能体找插件了；若它还没有该工具，请重启 DSH。",
        )
        if attachment.attach()
        else Message(f"Already attached, in {file}.", f"此前已接入（{file}）。")
    )


@click.command()
def detach() -> None:
    """Take the tool out of DSH. Installed plugins stay."""
    from advisor.host import attachment

    file = attachment.patch_file()
    _report(
        Message(f"Detached from {file}.", f"已从 {file} 中移除。")
        if attachment.detach()
        else Message("Not attached, so nothing was changed.", "尚未接入，未做任何更改。")
    )


def _confirm_and_carry_out(advisor: "Advisor", change: "Change", yes: bool) -> None:
    from advisor.host.installer import carry_out
    from advisor.language import system_language

    if change.forced and not (sys.stdin and sys.stdin.isatty()):
        raise AdvisorError(
            f"--force needs a person to confirm at a terminal, even with --yes. Run `{change.command} --force` in one.",
            f"--force 必须由本人在终端确认，加 --yes 也不例外。请在终端运行 `{change.command} --force`。",
        )
    if change.forced or not yes:
        print_notices([change.question], system_language())
        _require_yes()
    else:
        print_notices(change.remarks, system_language())
    _report(carry_out(change, advisor.paths.cache_folder))


def _require_yes() -> None:
    from advisor.host.change import DECLINED

    at_terminal = sys.stdin and sys.stdin.isatty()
    click.echo("[y/N] ", nl=not at_terminal, file=sys.stderr)
    if not (answer := sys.stdin and sys.stdin.readline()):
        raise AdvisorError(
            "Nobody answered, so nothing was changed. Run this in a terminal, or add --yes.",
            "没有得到回答，未做任何更改。请在终端运行，或加上 --yes。",
        )
    if answer.strip().lower() not in ("y", "yes", "是", "好"):
        raise AdvisorError(*DECLINED)


def _report(message: Message) -> None:
    from advisor.language import system_language

    print_lines([message.say(system_language())])
