"""What a search returns."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from indexer.registry.plugin import Plugin, Release
from indexer.registry.targets import install_command, npm_package, pinned
from lexicon.message import Language, Message
from ranking.confidence import Confidence
from ranking.gate import Gate
from ranking.query.model import Query


class Hit(NamedTuple):
    plugin: Plugin
    score: float
    objections: tuple[Message, ...] = ()  # why the gate would withhold it
    explanation: tuple[tuple[str, float], ...] = ()  # with `explain`: what each stage added
    release: Release | None = None  # the one to install, or the newest if none fits
    compatible: bool | None = None  # with the user's DSH, where that is known
    confidence: Confidence = "strong"
    lacks: tuple[str, ...] = ()  # of a weak hit: the request's own words that it has no trace of

    @classmethod
    def judged(
        cls, plugin: Plugin, gate: Gate, score: float = 0.0, explanation: tuple[tuple[str, float], ...] = ()
    ) -> "Hit":
        release = gate.release(plugin) or next(iter(plugin.releases), None)
        return cls(plugin, score, tuple(gate.objections(plugin)), explanation, release, gate.compatible(plugin))

    @property
    def version(self) -> str | None:
        return self.release.version if self.release else None

    @property
    def published(self) -> str | None:
        """YYYY-MM-DD, in UTC."""
        seconds = self.release and self.release.published
        return time.strftime("%Y-%m-%d", time.gmtime(seconds)) if seconds else None

    @property
    def install_command(self) -> str | None:
        """The plugin's own, pinned where that would install another release than the one shown."""
        target, release = self.plugin.install_target, self.release
        if target and release and (release != self.plugin.releases[0] or npm_package(target) not in (None, target)):
            return install_command(pinned(target, release.version, release.commit))
        return self.plugin.install_command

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

    def to_json(
        self, install_name: Callable[[Plugin], str | None], is_installed: Callable[[Plugin], bool]
    ) -> dict[str, Any]:
        return {
            "hits": [
                hit.to_json() | {"install": install_name(hit.plugin), "installed": is_installed(hit.plugin)}
                for hit in self.hits
            ],
            "held_back": self.held_back,
            "notices": [notice.say(self.language) for notice in self.notices],
            "feed_date": self.feed_date,
        }
