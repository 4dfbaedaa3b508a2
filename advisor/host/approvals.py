"""Questions that await a person's answer, each under a random ticket that is good once.

The gate in DSH approves a ticket by making a file beside itself. Whoever else can write there
can also edit DSH's patch file, and so needs no approval to run code.
"""

import secrets
from pathlib import Path

from advisor.host.change import Change
from advisor.host.profile import dsh_home

_MAX_OPEN = 100


def gate_folder() -> Path:
    return dsh_home() / "plugin-advisor"


class Tickets:
    """Kept in memory, so that no approval outlives the server that asked for it."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[object, Change]] = {}

    def issue(self, request: object, change: Change) -> str:
        if len(self._open) >= _MAX_OPEN:
            del self._open[next(iter(self._open))]
        ticket = secrets.token_hex(16)
        self._open[ticket] = request, change
        return ticket

    def redeem(self, ticket: str, request: object) -> Change | None:
        """The change that was asked about, if the ticket was issued for this request."""
        asked_for, change = self._open.pop(ticket, (None, None))
        return change if asked_for == request else None

    def redeem_gate_approval(self, request: object) -> Change | None:
        for ticket, (asked_for, _) in self._open.items():
            if asked_for == request and (gate_folder() / f"approved-{ticket}").is_file():
                return self.redeem(ticket, request)
        return None
