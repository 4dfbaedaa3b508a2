"""The feed lists a renamed repository under both names; this makes it one plugin."""

from collections import defaultdict

from indexer.registry.names import names_of
from indexer.registry.plugin import Plugin


def merge_renamed(plugins: dict[str, Plugin], renamed_to: dict[str, str]) -> list[Plugin]:
    """Drop each old entry whose successor is listed. The successor answers to its names."""
    listed: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for plugin in plugins.values():
        listed[plugin.repository.lower(), _folder(plugin)].append(plugin.id)
    merged = dict(plugins)
    for old_id, repository in renamed_to.items():
        old = merged[old_id]
        candidates = listed[repository.lower(), _folder(old)] if repository else []
        successors = [merged[new_id] for new_id in candidates if new_id in merged and new_id != old_id]
        if len(successors) > 1:  # npm packages of one monorepo
            successors = [new for new in successors if new.bare_name == old.bare_name]
        if successors:
            new = successors[0]
            merged[new.id] = new._replace(former_names=(*new.former_names, *names_of(old)))
            del merged[old_id]
    return list(merged.values())


def _folder(plugin: Plugin) -> str:
    return (plugin.install_target or "").partition("path:")[2].strip("/")
