"""Neighbours as they were published. A plugin may keep its login or its notes in its own folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from advisor.host import keeper
from advisor.host.apply.draft import Draft
from advisor.host.apply.layout import PACKAGES
from advisor.host.diagnosis import diagnose
from advisor.host.plan.change import Change
from advisor.host.pnpm import run_pnpm
from advisor.host.scratch import Scratch


@contextmanager
def as_published(scratch: Scratch, change: Change, draft: Draft) -> Iterator[None]:
    """Meanwhile the draft has a node_modules that is fresh from pnpm's store."""
    packages, kept = draft.folder / PACKAGES, draft.folder / ".kept"
    packages.rename(kept)
    outcome = run_pnpm(scratch, draft.folder, "install", "--prefer-offline")
    if outcome.status != 0:
        raise diagnose(outcome, change.package, change.profile, change.package, change.dsh.typed)
    yield
    keeper.remove_tree(packages)
    kept.rename(packages)
