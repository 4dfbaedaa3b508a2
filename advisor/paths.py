"""Where our files live."""

import os
from pathlib import Path
from typing import NamedTuple

lazy import platformdirs

HOME_VARIABLE = "PLUGIN_ADVISOR_HOME"
_APP = "dsh-plugin-advisor"


class Paths(NamedTuple):
    config_folder: Path
    cache_folder: Path

    @classmethod
    def find(cls, home: str | os.PathLike[str] | None = None) -> Paths:
        if home := home or os.environ.get(HOME_VARIABLE, "").strip(' "'):  # cmd's `set` keeps both
            folder = Path(os.path.expanduser(home)).absolute()
            return cls(folder, folder / "cache")
        return cls(
            platformdirs.user_config_path(_APP, appauthor=False),
            platformdirs.user_cache_path(_APP, appauthor=False),
        )

    @property
    def config_file(self) -> Path:
        return self.config_folder / "config.toml"

    @property
    def lexicon_file(self) -> Path:
        return self.config_folder / "lexicon.tsv"
