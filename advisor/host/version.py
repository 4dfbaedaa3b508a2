"""Learning the version of the user's DSH, for searches, which never start it."""

from contextlib import suppress

from advisor.facade import Advisor
from advisor.host.dsh import Dsh
from advisor.host.profile import DESKTOP_PROFILE, running_profile
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError


def learn_version_of_running_dsh(advisor: Advisor) -> None:
    """Of the one that started us, whatever dsh_command says. Never Desktop's, whose program may open a window."""
    if running_profile() not in ("", DESKTOP_PROFILE):
        learn_dsh_version(advisor, "")


def learn_dsh_version(advisor: Advisor, dsh_command: str) -> None:
    """Where dsh can't be run, the version last seen stands."""
    if not advisor.settings.dsh_version:
        with suppress(AdvisorError), Scratch() as scratch:
            advisor.remember_dsh_version(Dsh.find(dsh_command, scratch).version)
