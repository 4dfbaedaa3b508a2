"""The names that a plugin answers to."""

import re
import unicodedata

from indexer.registry.plugin import Plugin
from indexer.registry.targets import github_repository, npm_package, target_in

_GITHUB_PAGE = r"(?:https?://)?(?:www\.)?github\.com/([^/]+/[^/#?]+?)(?:\.git)?(?:[/#?].*)?"


def names_of(plugin: Plugin) -> list[str]:
    """Its id, name, `owner/repo`, target, npm package and detail page, as `name_key` spells them."""
    names = [plugin.id, plugin.name, plugin.bare_name, plugin.repository, plugin.url, *plugin.former_names]
    names += plugin.identities
    if target := plugin.install_target:
        names += [target, exact_name(target), npm_package(target) or ""]
    return list(dict.fromkeys(filter(None, map(_spelling, names))))


def exact_name(target: str) -> str:
    """A spelling of a target that can't be taken for another plugin's name."""
    return target if target.startswith("github:") else f"npm:{target}"


def name_key(text: str) -> str:
    """What to look up for a typed or pasted name, link or install command."""
    if target := spelled_target(text):
        return _spelling(exact_name(target))
    text = _unwrapped(text)
    page = "github.com/" in text and re.fullmatch(_GITHUB_PAGE, text)
    return _spelling(page[1] if page else text)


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
