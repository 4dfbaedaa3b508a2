"""`list`, `audit` and `update`."""

import click

from advisor.cli.console import (
    complain,
    json_option,
    language_option,
    open_advisor,
    print_json,
    print_lines,
    print_message,
    print_notices,
    terminal_card,
)
from advisor.cli.dsh import confirm_and_carry_out, profile_option, yes_option
from lexicon.message import AdvisorError, Language
lazy from advisor.cards.upkeep import audit_lines, count_of, list_lines
lazy from advisor.host.plan.verdict import check_still_allowed
lazy from advisor.upkeep.updates import fresh_inventory, meant_by, obstacle, plan_updates


@click.command("list")
@profile_option
@json_option
@language_option
def list_installed(profile: str | None, as_json: bool, lang: Language | None) -> None:
    """List a profile's plugins, with their verdicts and newer releases."""
    with open_advisor() as advisor:
        inventory, language = advisor.installed(profile), lang or advisor.language()
        print_notices(inventory.notices, language)
        if as_json:
            print_json(inventory.to_json(language))
        else:
            card = terminal_card(advisor, language, profile)
            print_lines([*list_lines(card, inventory), *card.footer(inventory.feed_date)])


@click.command()
@profile_option
@click.option("--dsh-version", metavar="V", help="Check against this version of DSH, as before an upgrade.")
@json_option
@language_option
def audit(profile: str | None, dsh_version: str | None, as_json: bool, lang: Language | None) -> None:
    """Find installed plugins that are unsafe, deleted or don't fit DSH.

    Exit status: 0 clean, 1 findings, 2 error.
    """
    with open_advisor() as advisor:
        report, language = advisor.audit(profile, dsh_version), lang or advisor.language()
        print_notices(report.inventory.notices, language)
        card = terminal_card(advisor, language, profile)
        if as_json:
            print_json(report.to_json(language, card.viewer.to_json))
        else:
            print_lines([*audit_lines(card, report), *card.footer(report.inventory.feed_date)])
    if report.findings:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@profile_option
@yes_option
def update(names: tuple[str, ...], profile: str | None, yes: bool) -> None:
    """Update plugins to their newest release that fits DSH.

    NAME is an installed package. With none, all that have a newer release. Each is tried in a scratch DSH first.
    """
    with open_advisor() as advisor:
        inventory, exit_status = fresh_inventory(advisor, profile), 0
        if not (chosen := [meant_by(advisor, inventory, name) for name in names] or inventory.plugins):
            print_message(count_of(inventory))
        chosen = list(dict.fromkeys(chosen))
        for installed, plan in zip(chosen, plan_updates(advisor, chosen, inventory.profile), strict=True):
            if not names and (passed_over := obstacle(advisor, installed, inventory.profile)):
                print_notices([passed_over], advisor.language())
                continue
            try:
                check_still_allowed(advisor, change := plan.result())  # earlier questions may have taken long
                confirm_and_carry_out(change, yes)
            except AdvisorError as error:  # one failure is no reason to leave the others old
                complain(error.message)
                exit_status = 2
            except click.exceptions.Exit as declined:
                exit_status = max(exit_status, declined.exit_code)
    raise click.exceptions.Exit(exit_status)
