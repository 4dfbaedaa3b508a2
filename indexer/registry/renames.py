"""The feed lists a renamed repository under both names; this pairs the two entries."""

from collections import defaultdict

from indexer.registry.identity import Identity, github_place
from indexer.registry.plugin import Plugin


def successors(plugins: list[Plugin], identities: list[Identity | None], renamed_to: dict[int, str]) -> dict[int, int]:
    """By the place of a renamed entry, that of the entry under its new name, where one is listed."""
    wanted = {repository.lower() for repository in renamed_to.values()}
    # By repository and folder, one entry for each identity; and by name too, for the npm packages of a monorepo.
    listed: defaultdict[tuple[str, str], dict[Identity | None, int]] = defaultdict(dict)
    named: dict[tuple[str, str, str], int] = {}
    for place, plugin in enumerate(plugins if wanted else ()):
        repository = plugin.repository.lower()
        if repository in wanted and renamed_to.get(place, "").lower() != repository:
            where = repository, _folder(identities[place])
            listed[where].setdefault(identities[place], place)
            named.setdefault((*where, plugin.bare_name.lower()), place)
    found = {}
    for old, repository in renamed_to.items():
        where = repository.lower(), _folder(identities[old])
        candidates = listed[where].values()
        new = min(candidates) if len(candidates) == 1 else named.get((*where, plugins[old].bare_name.lower()))
        if new is not None:
            found[old] = new
    return found


def _folder(identity: Identity | None) -> str:
    return github_place(identity or "")[1]
