"""Larger feeds and catalogues that are made from a given one, and a feed's next edition. All is invented, to time."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from benchmarks.speed.prose import Prose
from indexer.registry.identity import github_place
from indexer.registry.plugin import Plugin, Security, Verification
from lexicon.textfile import decode

_CHANGED_ONE_IN = 100
_RISKS = ["low"] * 8 + ["high", "unknown"]  # for a sample without verdicts, in which nothing would pass the gate


def write_feed(sample: Sequence[Plugin], size: int, file: Path) -> None:
    """The sample's own plugins, or as many as fit, and then new ones."""
    _write(file, {"plugins": list(map(_feed_entry, _grown(sample, size)))})


def write_catalogue(sample: Sequence[Plugin], size: int, file: Path) -> None:
    _write(file, {"format": 1, "title": "Invented", "plugins": list(map(_catalogue_entry, _grown(sample, size)))})


def write_next_edition(feed: Path, file: Path) -> None:
    """With one description in a hundred changed."""
    document = json.loads(decode(feed.read_bytes(), errors="replace"), strict=False)
    entries = [entry for entry in document["plugins"] if isinstance(entry, dict)]
    for entry in entries[::_CHANGED_ONE_IN]:
        entry["description"] = f"Now faster, 现在更快: {entry.get('description') or ''}"
    file.write_bytes(json.dumps(document, ensure_ascii=False).encode(errors="replace"))


def _grown(sample: Sequence[Plugin], size: int) -> list[Plugin]:
    random = Random(size)
    plugins, prose = random.sample(sample, min(size, len(sample))), Prose(sample, random)
    for number in range(len(plugins), size):
        model, name, owner = random.choice(sample), prose.name(), f"{prose.coin()}{number}"
        is_from_git = (model.install_target or "").startswith("github:")
        target = f"github:{owner}/{name}" if is_from_git else f"@{owner}/{name}"
        if model.security == Security() and not model.verification.level:
            model = model._replace(verification=Verification(5), security=Security("audited", random.choice(_RISKS)))
        plugins.append(
            model._replace(
                id=f"{name}-{number}",
                name=name,
                description=prose.description(),
                translation=model.translation and prose.description(),
                url=f"https://registry.example/artifact/{name}-{number}/",
                repository=f"{owner}/{name}",
                install_target=model.install_target and target,
                package=f"@{owner}/{name}",
            )
        )
    return plugins


def _feed_entry(plugin: Plugin) -> dict[str, Any]:
    return {
        "id": plugin.id,
        "name": plugin.name,
        "alias": plugin.repository and f"@{plugin.repository}",
        "description": plugin.description,
        "stars": plugin.stars,
        "topics": plugin.topics,
        "install": plugin.install_command,
        "url": plugin.url,
        "verification": plugin.verification._asdict(),
        "security": {"status": plugin.security.status, "riskLevel": plugin.security.risk_level},
        **({"kind": plugin.kind} if plugin.kind else {}),
        **({"repoHealth": {"status": plugin.health}} if plugin.health else {}),
    }


def _catalogue_entry(plugin: Plugin) -> dict[str, Any]:
    repository, folder = github_place(plugin.identity or "")
    git = {"type": "git", "url": f"https://github.com/{repository}", "path": folder}
    versions = [
        {
            "version": release.version,
            "publishTimestamp": release.published,
            "engines": {"dsh": release.dsh_range},
            "source": git | {"commit": release.commit} if repository else {"type": "npm"},
        }
        for release in plugin.releases
    ]
    return {
        "name": plugin.package,
        "description": {"en": plugin.description, "zh": plugin.translation},
        "metadata": {"category": "".join(plugin.topics[:1])},
        "versions": versions,
    }


def _write(file: Path, document: dict[str, Any]) -> None:
    file.write_bytes(msgspec.json.encode(document))
