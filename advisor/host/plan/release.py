"""The newest release of a target that fits, by its own package.json or, where that is silent, by a catalogue."""

from collections.abc import Callable

from advisor.host.plan.change import Pinned
from advisor.host.plan.github import pin_github
from advisor.host.plan.npm import passed_over, pin_npm
from advisor.host.profile import Profile, mapping
from advisor.host.scratch import Scratch
from indexer.registry.compatibility import dsh_requirements, satisfies
from indexer.registry.plugin import Release
from indexer.registry.targets import at_commit, npm_package, pin_of


def pin_release(
    scratch: Scratch,
    target: str,
    profile: Profile,
    known: list[Release],
    dsh_version: str,
    fits: Callable[[Pinned], bool],
) -> Pinned:
    """If none fits, the newest."""

    def with_range(pinned: Pinned) -> Pinned:
        range_ = next((release.dsh_range for release in known if release.version == pinned.version), "")
        if not range_ or dsh_requirements(pinned.manifest):
            return pinned
        engines = mapping(pinned.manifest.get("engines")) | {"dsh": range_}
        return pinned._replace(manifest=pinned.manifest | {"engines": engines})

    if npm_package(target):
        return with_range(pin_npm(scratch, target, profile, lambda release: fits(with_range(release))))
    head = with_range(pin_github(scratch, target, profile))
    earlier = (each for each in known if each.commit and each.dsh_range and satisfies(dsh_version, each.dsh_range))
    if fits(head) or pin_of(target) or not (release := next(earlier, None)):
        return head
    older = with_range(pin_github(scratch, at_commit(target, release.commit), profile, in_its_history=True))
    return older._replace(remarks=(passed_over(head, False),)) if fits(older) else head
