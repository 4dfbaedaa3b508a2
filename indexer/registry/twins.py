"""Twins are entries for the same code: one identity, one id, or a repository before and after a rename.

The worst verdict on any of them holds for all. A package on npm and the place on GitHub that it was made from are
verified apart, since they install differently, so between them only a danger carries over.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from indexer.registry.identity import Identity, github_identity, github_place
from indexer.registry.names import names_of
from indexer.registry.origins import same_origin
from indexer.registry.plugin import Plugin, Security
from indexer.registry.renames import successors

_MAX_REPOSITORY_NAMES = 20


class _Groups[T: Hashable]:
    """Things that were linked, directly or through others."""

    def __init__(self, pairs: Iterable[tuple[T, T]]) -> None:
        self._of: dict[T, list[T]] = {}
        for pair in pairs:
            larger, smaller = sorted((self._of.setdefault(each, [each]) for each in pair), key=len, reverse=True)
            if larger is not smaller:
                larger += smaller
                self._of.update(dict.fromkeys(smaller, larger))

    def of(self, member: T) -> list[T]:
        return self._of.get(member) or [member]

    def all(self) -> list[list[T]]:
        return [group for member, group in self._of.items() if group[0] == member]


def reconcile(entries: list[Plugin], renamed_to: dict[int, str]) -> list[Plugin]:
    """Without repeated ids and renamed entries whose successor is listed. `renamed_to` is by place in `entries`."""
    plugins = list(entries)
    identities = [plugin.identity for plugin in plugins]
    repeats = dict(_repeats(plugin.id for plugin in plugins))
    renames = successors(plugins, identities, renamed_to)
    same_code = _repeats(_follow_renames(plugins, identities, renamed_to))
    links = [*repeats.items(), *renames.items(), *same_code]
    for twins in _Groups(links).all():
        _share_verdicts(plugins, twins)
    for kin in _Groups([*links, *same_origin(entries, identities, renamed_to)]).all():
        _share_danger(plugins, kin)
    _share_deletions(plugins)
    # An entry that was merged into another repository is still a plugin of its own.
    replaced = {old: new for old, new in renames.items() if entries[old].health in ("renamed", "deleted")}
    dropped = _absorb(plugins, replaced | repeats)
    return [plugin for place, plugin in enumerate(plugins) if place not in dropped]


def _repeats(keys: Iterable[str | None]) -> list[tuple[int, int]]:
    """The place of each key that came before, with the place where it came first."""
    firsts: dict[str, int] = {}
    return [
        (place, first) for place, key in enumerate(keys) if key and (first := firsts.setdefault(key, place)) != place
    ]


def _follow_renames(
    plugins: list[Plugin], identities: list[Identity | None], renamed_to: dict[int, str]
) -> list[Identity | None]:
    """Gives each plugin from a renamed repository its other identities. Returns one that all such twins agree on."""
    moves = [(plugins[old].repository.lower(), new.lower()) for old, new in renamed_to.items()]
    names = _Groups(move for move in moves if move[0])
    moved = {repository for move in moves for repository in move if repository}
    agreed = list(identities)
    for place, plugin in enumerate(plugins if moved else ()):
        if plugin.repository.lower() in moved and (where := github_place(identities[place] or ""))[0]:
            spellings = [github_identity(name, where[1]) for name in names.of(where[0])[:_MAX_REPOSITORY_NAMES]]
            agreed[place] = spellings[0]
            plugins[place] = plugin._replace(aliases=tuple(each for each in spellings if each != identities[place]))
    return agreed


def _share_verdicts(plugins: list[Plugin], twins: list[int]) -> None:
    verification = min(plugins[place].verification for place in twins)
    security = max((plugins[place].security for place in sorted(twins)), key=_severity)
    for place in twins:
        plugins[place] = plugins[place]._replace(verification=verification, security=security)


def _share_danger(plugins: list[Plugin], kin: list[int]) -> None:
    security = max((plugins[place].security for place in sorted(kin)), key=_severity)
    for place in kin if security.is_dangerous else ():
        plugins[place] = plugins[place]._replace(security=security)


def _share_deletions(plugins: list[Plugin]) -> None:
    """Deletion is a fact about one repository, with all its folders. It says nothing of a fork, or of a later name."""
    deleted = {_home(plugin) for plugin in plugins if plugin.health == "deleted"}
    for place, plugin in enumerate(plugins):
        if plugin.health != "deleted" and _home(plugin) in deleted:
            plugins[place] = plugin._replace(health="deleted")


def _home(plugin: Plugin) -> str:
    return plugin.repository.lower() or plugin.id


def _severity(security: Security) -> tuple[bool, ...]:
    status, risk = security
    is_failing = not security.is_low_risk
    return risk == "critical", security.is_dangerous, is_failing, status == "failed", status == "audited", risk != "low"


def _absorb(plugins: list[Plugin], heirs: dict[int, int]) -> set[int]:
    """Each entry's last heir answers to its names and identities. Returns the places of those that have one."""
    absorbed = defaultdict(list)
    for family in _Groups(heirs.items()).all():
        # Only entries that were renamed to each other have no last heir.
        heir = next((place for place in family if place not in heirs), max(family))
        absorbed[heir] = [plugins[place] for place in sorted(family) if place != heir]
    for heir, olds in absorbed.items():
        new = plugins[heir]
        names = dict.fromkeys(name for old in olds if old.id != new.id for name in names_of(old))
        # Other code under a repeated id is not this plugin. It is known as such only to keep its bad verdict.
        lenders = [old for old in olds if old.id != new.id or old.health or not new.security.is_low_risk]
        aliases = dict.fromkeys([*new.aliases, *(each for old in lenders for each in old.identities)])
        aliases.pop(new.identity or Identity(""), None)
        plugins[heir] = new._replace(former_names=tuple(names), aliases=tuple(aliases))
    return heirs.keys() - absorbed.keys()
