"""The names that a plugin answers to."""

import unicodedata

from indexer.registry.identity import github_place, identity_of, repository_in
from indexer.registry.plugin import Plugin
from indexer.registry.targets import github_repository, npm_package, target_in


def names_of(plugin: Plugin) -> list[str]:
    """Its id, name, `owner/repo`, identities, npm package and detail page, as `name_key` spells them."""
    names = [plugin.id, plugin.name, plugin.bare_name, plugin.repository, plugin.url, *plugin.former_names]
    for identity in plugin.identities:
        names += [identity, identity[4:] if identity.startswith("npm:") else github_place(identity)[0]]
    return list(dict.fromkeys(filter(None, map(_spelling, names))))


def exact_name(target: str) -> str:
    """A spelling of a target that can't be taken for another plugin's name."""
    return target if target.startswith("github:") else f"npm:{target}"


def name_key(text: str) -> str:
    """What to look up for a typed or pasted name, link or install command."""
    if target := spelled_target(text):
        return identity_of(target) or _spelling(exact_name(target))
    text = _unwrapped(text)
    if "github.com" in text.lower() and (repository := repository_in(text)):
        return _spelling(repository)
    is_pinned = "@" in text[1:] and " " not in text  # a package with a version or a tag
    return (is_pinned and identity_of(text)) or _spelling(text)


def spelled_target(text: str) -> str | None:
    """The target of a spelling that can't be a name: `npm:…`, `github:…` or an install command."""
    word = _unwrapped(text)
    if word.startswith(("npm:", "github:")):
        return word.removeprefix("npm:")
    return target_in(unicodedata.normalize("NFKC", text).strip().removeprefix("$ ").strip("`"))


def unpinned(text: str) -> str:
    """The package or repository of a pasted target or command, without its version, ref or path."""
    target = spelled_target(text) or _unwrapped(text)
    return github_repository(target) or npm_package(target) or ""


def _unwrapped(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().strip("\"'`“”‘’")


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower().removeprefix("@").rstrip("/")
