"""Calls that await the consent script, each under a random ticket that is good once.

The script in DSH replies with a file in `$DSH_HOME`, named for the ticket. Whoever else can write there
can also edit DSH's patch file, and so needs no approval to run code.
"""

import secrets
from pathlib import Path
from typing import Any

from advisor.host.profile import dsh_home, read_object

_MAX_OPEN = 100


def consent_folder() -> Path:
    return dsh_home() / "plugin-advisor"


class Tickets[Subject]:
    """Kept in memory, so that no approval outlives the server that asked for it."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[object, Subject]] = {}

    def issue(self, request: object, subject: Subject) -> str:
        if len(self._open) >= _MAX_OPEN:
            del self._open[next(iter(self._open))]
        ticket = secrets.token_hex(16)
        self._open[ticket] = request, subject
        return ticket

    def redeem(self, ticket: str, request: object) -> Subject | None:
        """What was asked about, if the ticket was issued for this request."""
        asked_for, subject = self._open.pop(ticket, (None, None))
        return subject if asked_for == request else None

    def redeem_file(self, kind: str, request: object) -> tuple[Subject, dict[str, Any]] | None:
        """The same with the file's content, if the script has left a file of this kind for the request."""
        for ticket, (asked_for, subject) in self._open.items():
            if asked_for == request and (file := consent_folder() / f"{kind}-{ticket}").is_file():
                del self._open[ticket]
                return subject, read_object(file)
        return None
