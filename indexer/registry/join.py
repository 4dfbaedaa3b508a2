"""Adding what catalogues know to the feed's plugins. It never changes their verdicts or targets."""

from collections.abc import Iterable

from indexer.registry.compatibility import satisfies
from indexer.registry.identity import Identity, github_place
from indexer.registry.plugin import Plugin, Release, Security
from indexer.registry.targets import github_repository, pin_of
from lexicon.text import is_chinese


def join(plugins: list[Plugin], catalogued: Iterable[Plugin]) -> list[Plugin]:
    """The feed's plugins, then those that only a catalogue has. The first entry for an identity counts."""
    entries: dict[Identity, Plugin] = {}
    for entry in catalogued:
        if identity := entry.identity:
            entries.setdefault(identity, entry)
    if not entries:
        return plugins
    joined, unlisted = [], dict(entries)
    for plugin in plugins:
        known = [identity for identity in plugin.identities if identity in entries]
        for identity in known:
            unlisted.pop(identity, None)
        joined.append(_with_facts(plugin, entries[known[0]]) if known else plugin)
    ids = {plugin.id.lower() for plugin in plugins}
    dangers = _dangers(plugins)
    for identity, entry in unlisted.items():
        entry = entry._replace(security=dangers.get(entry.repository.lower(), entry.security))
        joined.append(entry._replace(id=identity) if entry.id.lower() in ids else entry)
        ids.add(entry.id.lower())
    return joined


def _dangers(plugins: list[Plugin]) -> dict[str, Security]:
    """By repository, where all that the feed lists from it is dangerous. So then is a package that was made from it."""
    spared = {plugin.repository.lower() for plugin in plugins if not plugin.security.is_dangerous} | {""}
    return {name: plugin.security for plugin in plugins if (name := plugin.repository.lower()) not in spared}


def _with_facts(plugin: Plugin, entry: Plugin) -> Plugin:
    description = plugin.description or entry.description
    is_in_chinese = any(map(is_chinese, description))
    texts = filter(None, (entry.description, entry.translation))
    translation = next((text for text in texts if any(map(is_chinese, text)) != is_in_chinese), "")
    plugin = plugin._replace(
        description=description,
        description_is_catalogued=description != plugin.description,
        translation=plugin.translation or translation,
    )
    # A renamed repository keeps its commits, but a package that was replaced by another does not lend it its versions.
    own, theirs = plugin.identity or "", entry.identity or ""
    if plugin.releases or not (own == theirs or (github_place(own)[0] and github_place(theirs)[0])):
        return plugin
    return plugin._replace(package=entry.package, releases=_allowed_by(plugin.install_target or "", entry.releases))


def _allowed_by(target: str, releases: tuple[Release, ...]) -> tuple[Release, ...]:
    """An install goes no further than the target's version, range or ref. Where a tag or a branch points is unknown."""
    if (pin := pin_of(target)) in ("", "latest"):
        return releases
    if github_repository(target):
        return tuple(each for each in releases if each.commit.startswith(pin) or each.version == pin.removeprefix("v"))
    return tuple(each for each in releases if satisfies(each.version, pin))
