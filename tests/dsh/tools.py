"""What .ci/install-dsh installs."""

import os
from pathlib import Path

import pytest

OLD, NEW = "0.1.0-rc.8", "0.2.1-rc.2"
PROGRAMS = {OLD: "dsh/node_modules/.bin/dsh", NEW: "dsh2/bin/dsh"}
PATIENCE_SECONDS = 300


def tools_folder():
    if not (folder := os.environ.get("REAL_DSH")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up('needs the real dsh: eval "$(.ci/install-dsh FOLDER)"')
    return Path(folder)
