"""Pairing entries that reach one place on GitHub by different roads, such as a package and its repository."""

from collections import defaultdict
from collections.abc import Iterator

from indexer.registry.identity import Identity, github_place
from indexer.registry.plugin import Plugin


def same_origin(
    plugins: list[Plugin], identities: list[Identity | None], renamed_to: dict[int, str]
) -> Iterator[tuple[int, int]]:
    """By their places. In a repository of several plugins, a package goes with the folder that has its name."""
    by_repository = defaultdict(list)
    for place, plugin in enumerate(plugins):
        by_repository[plugin.repository.lower()].append(place)
    for place, repository in renamed_to.items():
        by_repository[repository.lower()].append(place)
    for repository, places in by_repository.items():
        if repository and len(places) > 1:
            # What each is called within the repository. Its root, and an entry with no target, go by its name.
            root = _last_part(repository)
            names = {place: _own_name(identities[place]) or root for place in places}
            packages = {names[place] for place in places if str(identities[place]).startswith("npm:")}
            is_one_plugin = len(packages) == 1 and not any("#path:" in str(identities[place]) for place in places)
            firsts: dict[str, int] = {}
            for place, name in names.items():
                yield place, firsts.setdefault(root if is_one_plugin else name, place)


def _own_name(identity: Identity | None) -> str:
    home, folder = github_place(identity or "")
    if not home:
        return _last_part((identity or "").removeprefix("npm:"))
    return _last_part(folder or home)  # one that has moved here may be a folder with its old name


def _last_part(path: str) -> str:
    return path.rpartition("/")[2]
