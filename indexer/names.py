"""The names that a plugin answers to."""

import re
import unicodedata

from indexer.plugin import Plugin
from indexer.targets import npm_package, target_in

_GITHUB_PAGE = r"(?:https?://)?(?:www\.)?github\.com/([^/]+/[^/#?]+?)(?:\.git)?(?:[/#?].*)?"


def names_of(plugin: Plugin) -> list[str]:
    """Its id, name, `owner/repo`, target, npm package and detail page, as `name_key` spells them."""
    names = [plugin.id, plugin.name, plugin.bare_name, plugin.repository, plugin.url, *plugin.former_names]
    if target := plugin.install_target:
        names += [target, exact_name(target), npm_package(target) or ""]
    return list(dict.fromkeys(filter(None, map(_spelling, names))))


def exact_name(target: str) -> str:
    """A spelling of a target that can't be taken for another plugin's name."""
    return target if target.startswith("github:") else f"npm:{target}"


def name_key(text: str) -> str:
    """What to look up for a typed or pasted name, link or install command."""
    text = unicodedata.normalize("NFKC", text).strip().removeprefix("$ ")
    if target := target_in(text.strip("`")):
        return _spelling(exact_name(target))
    text = text.strip("\"'`“”‘’")
    page = "github.com/" in text and re.fullmatch(_GITHUB_PAGE, text)
    return _spelling(page[1] if page else text)


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower().removeprefix("@").rstrip("/")
