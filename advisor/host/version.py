"""Learning the version of the user's DSH, for searches, which never start it."""

from contextlib import suppress

from advisor.facade import Advisor
from advisor.host.dsh import Dsh
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError


def learn_dsh_version(advisor: Advisor) -> None:
    """Where dsh can't be run, the version last seen stands."""
    if not advisor.settings.dsh_version:
        with suppress(AdvisorError), Scratch() as scratch:
            advisor.remember_dsh_version(Dsh.find(advisor.settings.dsh_command, scratch).version)
