"""The `plugin-advisor` command. What only some commands need is imported lazily, to start fast."""

import gc
import sys
from typing import NoReturn

import click

from advisor.cli import failures
from advisor.cli.console import complain, is_closed_pipe, prepare_streams, silence, tell
from advisor.cli.dsh import attach, detach, install, mcp, remove
from advisor.cli.maintenance import config, rebuild_index, status
from advisor.cli.searching import search, show
from advisor.cli.startup import import_whoosh_lightly
from advisor.cli.upkeep import audit, list_installed, update
from advisor.version import __version__
from lexicon.message import AdvisorError
lazy from advisor.notices import unexpected


@click.group(
    commands=[
        search,
        show,
        install,
        remove,
        list_installed,
        audit,
        update,
        rebuild_index,
        status,
        config,
        mcp,
        attach,
        detach,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="plugin-advisor")
def cli() -> None:
    """Find the right, safe DeepSeek Harness plugin from one sentence in Chinese or English.

    Exit status: 0 done, 1 no match, declined or findings, 2 error.
    """


def main() -> NoReturn:
    gc.disable()  # a command is over before garbage matters
    import_whoosh_lightly()
    prepare_streams()
    exit_status = _run()
    gc.freeze()  # spares the collection at exit
    sys.exit(exit_status)


def _run() -> int:
    """Every failure becomes one line and status 2; click's own handling would give some of them 1."""
    try:
        cli._main_shell_completion({}, "plugin-advisor")
        with cli.make_context("plugin-advisor", sys.argv[1:]) as context:
            cli.invoke(context)
        sys.stdout.flush()
        return 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        tell(error.format_message() + "\n")
    except click.UsageError as error:
        complain(failures.misuse(error))
    except AdvisorError as error:
        complain(error.message)
    except KeyboardInterrupt, click.Abort:
        complain(failures.INTERRUPTED)
    except OSError as error:
        silence(sys.stdout)
        if is_closed_pipe(error):  # the reader has seen enough
            return 0
        complain(failures.of_the_system(error))
    except Exception as error:
        complain(unexpected(error))
    return 2
