"""What a search returns."""

import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from indexer.registry.plugin import Plugin, Release
from indexer.registry.targets import pinned_version
from lexicon.message import Language, Message
from ranking.confidence import Confidence
from ranking.gate import Gate
from ranking.query.model import Query

Order = Literal["stars", "newest"]


def shown_release(plugin: Plugin, gate: Gate) -> Release | None:
    """The one to install, or the newest if none fits."""
    if pin := pinned_version(plugin.install_target or ""):  # the one that has a verdict
        return next((release for release in plugin.releases if release.version == pin), Release(pin))
    return gate.release(plugin) or next(iter(plugin.releases), None)


class Hit(NamedTuple):
    plugin: Plugin
    score: float
    objections: tuple[Message, ...] = ()  # why the gate would withhold it
    explanation: tuple[tuple[str, float], ...] = ()  # with `explain`: what each stage added
    release: Release | None = None
    compatible: bool | None = None  # with the user's DSH, where that is known
    confidence: Confidence = "strong"
    lacks: tuple[str, ...] = ()  # of a weak hit: the request's own words that it has no trace of

    @classmethod
    def judged(
        cls, plugin: Plugin, gate: Gate, score: float = 0.0, explanation: tuple[tuple[str, float], ...] = ()
    ) -> Hit:
        release = shown_release(plugin, gate)
        return cls(plugin, score, tuple(gate.objections(plugin)), explanation, release, gate.compatible(plugin))

    @property
    def version(self) -> str | None:
        return self.release.version if self.release else None

    @property
    def published(self) -> str | None:
        """YYYY-MM-DD, in UTC."""
        seconds = self.release and self.release.published
        return time.strftime("%Y-%m-%d", time.gmtime(seconds)) if seconds else None

    def to_json(self) -> dict[str, Any]:
        plugin = self.plugin
        fields = ("id", "name", "description", "stars", "topics", "url", "install_target", "install_command")
        hit = {field: getattr(plugin, field) for field in fields} | {
            "owner": plugin.owner,
            "verification": plugin.verification._asdict(),
            "security": {"status": plugin.security.status, "riskLevel": plugin.security.risk_level},
            "version": self.version,
            "published": self.published,
            "compatible": self.compatible,
            "unchecked": plugin.unchecked,
            "objections": [objection.en for objection in self.objections],
            "confidence": self.confidence,
            "score": round(self.score, 6),
        }
        if self.explanation:
            hit["explanation"] = [{"stage": stage, "added": added} for stage, added in self.explanation]
        return hit


class SearchResult(NamedTuple):
    query: Query
    hits: list[Hit]
    held_back: int  # matches that the gate withheld
    notices: list[Message]
    feed_date: str
    language: Language
    withheld: list[Hit]  # those of them that would have been among the hits
    order: Order | None = None  # of the hits, if not by relevance

    def to_json(self, hit_to_json: Callable[[Hit], dict[str, Any]] = Hit.to_json) -> dict[str, Any]:
        return {
            "hits": list(map(hit_to_json, self.hits)),
            "held_back": self.held_back,
            "notices": [notice.say(self.language) for notice in self.notices],
            "feed_date": self.feed_date,
        }
