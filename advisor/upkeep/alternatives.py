"""A plugin to use in place of one that is unsafe, gone, or doesn't fit."""

from collections.abc import Callable

from advisor.facade import Advisor
from advisor.results import Hit
from indexer.registry.plugin import Plugin

_DEPTH = 20
_QUERY_BYTES = 140  # a description says first what the plugin is for, and then lists features


def closest_safe(
    advisor: Advisor, plugin: Plugin, is_installed: Callable[[Plugin], bool], dsh_version: str | None = None
) -> Hit | None:
    """The best match for its name and description that passes the gate, and is neither it, a copy, nor installed."""
    name = plugin.bare_name.lower().removeprefix("dsh-").replace("-", " ")
    description = plugin.description.encode()[:_QUERY_BYTES].decode(errors="ignore")
    result = advisor.search(description or name, _DEPTH, [name] if description else None, dsh_version=dsh_version)
    if result.query.is_empty:
        return None
    others = [
        hit
        for hit in result.hits
        if not (hit.objections or is_installed(hit.plugin) or _is_much_the_same(hit.plugin, plugin))
    ]
    return next((hit for hit in others if hit.confidence == "strong"), next(iter(others), None))


def _is_much_the_same(ours: Plugin, theirs: Plugin) -> bool:
    """A fork is likely to carry the same fault."""
    is_copy = ours.bare_name == theirs.bare_name and ours.description == theirs.description
    is_sibling = bool(ours.repository) and ours.repository.lower() == theirs.repository.lower()
    return is_copy or is_sibling or not set(ours.identities).isdisjoint(theirs.identities)
