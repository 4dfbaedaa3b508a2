"""A scratch home and invented DSH profiles, so that nothing of the user's is read or changed."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from advisor import Advisor
from benchmarks.speed.timing import Command
from indexer.registry.plugin import Plugin
from indexer.registry.targets import npm_package

THIS_CHECKOUT = Path(__file__).parents[2]
DSH_VERSION = "0.2.0"
_SCRIPT = "from advisor.__main__ import main; main()"  # what the installed script runs


class Sandbox(NamedTuple):
    folder: Path
    feed: Path
    catalogue: Path | None = None
    checkout: Path = THIS_CHECKOUT
    installed: int = 0  # which of the profiles is in use. With one, DSH's version is known too, so no dsh is run

    @property
    def home(self) -> Path:
        return self.folder / "home"

    @property
    def environment(self) -> dict[str, str]:
        unwanted = ("PLUGIN_ADVISOR_", "ADVISOR_", "DSH_", "PYTHONDONTWRITEBYTECODE")
        return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)} | {
            "PYTHONPATH": str(self.checkout),
            "DSH_HOME": str(self.folder / f"dsh-{self.installed}"),
            "PLUGIN_ADVISOR_HOME": str(self.home),
            "PLUGIN_ADVISOR_INDEX_URL": str(self.feed),
            "PLUGIN_ADVISOR_DSH_VERSION": DSH_VERSION if self.installed else "",
        }

    def empty_the_home(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir(parents=True)
        if self.catalogue:
            setting = f"catalogs = [{json.dumps(str(self.catalogue), ensure_ascii=False)}]"
            (self.home / "config.toml").write_text(setting, encoding="utf-8")

    def command(self, *words: str, script: str = _SCRIPT) -> Command:
        return Command([sys.executable, "-c", script, *words], self.folder, self.environment)

    @contextmanager
    def advisor(self) -> Iterator[Advisor]:
        with patch.dict(os.environ, self.environment, clear=True), Advisor.open() as advisor:
            yield advisor

    def write_profile(self, plugins: Sequence[Plugin]) -> None:
        """Plugins at random, gated or not, and unlisted ones if the feed has too few."""
        listed = [plugin for plugin in plugins if plugin.install_target]
        chosen = Random(0).sample(listed, min(self.installed, len(listed)))
        chosen += [Plugin("", "", "An unlisted plugin")] * (self.installed - len(chosen))
        folder, specs = Path(self.environment["DSH_HOME"], "profiles", "web"), {}
        for number, plugin in enumerate(chosen):
            target = plugin.install_target or ""
            name = npm_package(target) or f"plugin-{number}"
            specs[name] = target if target.startswith("github:") else "1.0.0"
            manifest = {
                "name": name,
                "version": "1.0.0",
                "description": plugin.description,
                "repository": f"github:{plugin.repository}",
                "engines": {"dsh": ">=0.1.0-rc.1"},
            }
            _write_manifest(folder / "node_modules" / name, manifest)
        _write_manifest(folder, {"dependencies": specs, "dsh": {"profile": {"bundles": list(specs)}}})


def _write_manifest(folder: Path, manifest: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.json").write_text(json.dumps(manifest))
