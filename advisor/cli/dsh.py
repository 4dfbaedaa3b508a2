"""`install`, `remove`, `mcp`, `attach` and `detach`."""

import gc
import sys

import click

from advisor.cli.console import ask, open_advisor, print_message, print_notices, tell
from lexicon.message import AdvisorError, Message
lazy from advisor.agent.server import serve
lazy from advisor.host import attachment
lazy from advisor.host.installer import carry_out, report
lazy from advisor.host.launcher import write_launcher
lazy from advisor.host.plan import question
lazy from advisor.host.plan.change import Change
lazy from advisor.host.plan.planner import plan_install, plan_removal
lazy from advisor.language import user_language

profile_option = click.option("--profile", metavar="P", help="The DSH profile. Default: web.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Agree in advance, instead of at the prompt.")


@click.command()
@click.argument("name")
@profile_option
@yes_option
@click.option(
    "--force",
    is_flag=True,
    help="Allow a plugin that is unlisted, unchecked or fails the gate. Asks at a terminal, even with --yes.",
)
@click.option("--configured", is_flag=True, help="DSH has the key or settings that the plugin asked for.")
def install(name: str, profile: str | None, yes: bool, force: bool, configured: bool) -> None:
    """Install or upgrade a plugin in a DSH profile.

    NAME is an id, a name, @owner/repo or an install target. It is tried in a scratch DSH first.
    """
    with open_advisor() as advisor:
        change = plan_install(advisor, name, profile, force=force)
    confirm_and_carry_out(change._replace(configured=configured), yes)


@click.command()
@click.argument("name")
@profile_option
@yes_option
def remove(name: str, profile: str | None, yes: bool) -> None:
    """Remove a plugin from a DSH profile.

    NAME is the installed package's name.
    """
    with open_advisor() as advisor:
        change = plan_removal(advisor, name, profile)
    confirm_and_carry_out(change, yes)


@click.command()
def mcp() -> None:
    """Serve the agent tool over stdio, for DSH and other MCP clients."""
    write_launcher()
    gc.freeze()  # the SDK's import makes many objects and no garbage
    gc.enable()  # unlike other commands, this one lives long
    serve()


@click.command()
def attach() -> None:
    """Give the agent in every DSH profile the plugin_advisor tool."""
    file = attachment.patch_file()
    print_message(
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
    file = attachment.patch_file()
    print_message(
        Message(f"Detached from {file}.", f"已从 {file} 中移除。")
        if attachment.detach()
        else Message("Not attached, so nothing was changed.", "尚未接入，未做任何更改。")
    )


def confirm_and_carry_out(change: Change, yes: bool) -> None:
    if change.needless:
        return print_message(change.needless)
    if change.forced and not (sys.stdin and sys.stdin.isatty()):
        raise AdvisorError(
            f"--force needs a person to confirm at a terminal, even with --yes. Run `{change.command} --force` in one.",
            f"--force 必须由本人在终端确认，加 --yes 也不例外。请在终端运行 `{change.command} --force`。",
        )
    language = user_language()
    if change.forced or not yes:
        if not _is_yes(ask(question.plain_question(change, language))):
            print_notices([question.DECLINED], language)
            raise click.exceptions.Exit(1)
    else:
        tell("".join(f"{line}\n" for line in question.plain_details(change, language)))
    return print_message(report(change, carry_out(change, lambda step: print_notices([step], language))))


def _is_yes(answer: str | None) -> bool:
    if answer is None:
        raise AdvisorError(
            "Nobody answered, so nothing was changed. Run this in a terminal, or add --yes.",
            "没有得到回答，未做任何更改。请在终端运行，或加上 --yes。",
        )
    return answer.strip().lower() in ("y", "yes", "是", "好")
