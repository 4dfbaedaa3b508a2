"""Whom a card is for, and what it must look up on their behalf."""

from functools import cache, partial
from typing import Any

from advisor.cards.gist import gist
from advisor.facade import Advisor
from advisor.host.naming import offered_name
from advisor.host.profile import Profile, installed_check
from advisor.results import Hit
from indexer.registry.plugin import Plugin
from indexer.registry.targets import shell_word
from lexicon.command import program
from lexicon.message import Language, Message
from ranking.query.model import Query


class Viewer:
    def __init__(self, advisor: Advisor, language: Language, profile_name: str | None = None) -> None:
        self.language = language
        self.attribution = advisor.settings.attribution
        self.profile = Profile(profile_name)
        self.install_name = cache(partial(offered_name, advisor.find))  # a spelling that could mean no other plugin
        self.is_installed = installed_check(profile_name)
        self._terms_in = advisor.terms_in

    def say(self, message: Message) -> str:
        return message.say(self.language)

    def install_command(self, hit: Hit) -> str | None:
        """Ours, which checks and rehearses. None where it would be refused."""
        name = self.install_name(hit.plugin)
        if hit.objections or not name or self.profile.is_desktop:
            return None
        return f"{program()} install {shell_word(name)}{self.profile.option}"

    def to_json(self, hit: Hit) -> dict[str, Any]:
        return hit.to_json() | {"install": self.install_name(hit.plugin), "installed": self.is_installed(hit.plugin)}

    def gist(self, plugin: Plugin, columns: int, query: Query | None = None) -> str:
        def worth(text: str) -> dict[str, float]:
            if not (query and query.needs):
                return {}
            terms = self._terms_in(text)
            return {
                need.name: need.ceiling
                for need in query.needs
                if need.main and any(term in terms for term, _ in need.terms)
            }

        return gist(plugin, self.language, columns, worth)
