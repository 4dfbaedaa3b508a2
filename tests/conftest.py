import os
import shutil

import pytest

from advisor import Advisor
from indexer.storage import build
from tests.support import ROOT, feed_bytes


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own folders, and a source that is never the real registry."""
    for variable in list(os.environ):
        if variable.startswith(("PLUGIN_ADVISOR_", "DSH_", "LC_")) or variable.lower().endswith("_proxy"):
            monkeypatch.delenv(variable)
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("PLUGIN_ADVISOR_HOME", str(folder))
    monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", str(tmp_path / "feed.json"))
    monkeypatch.setenv("DSH_HOME", str(tmp_path / "dsh"))
    monkeypatch.setenv("ADVISOR_COMMAND", "plugin-advisor")  # as if it were on PATH
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "100")
    return folder


@pytest.fixture(autouse=True, scope="session")
def _spell_each_vocabulary_once(tmp_path_factory):
    """Pinyin is half the time of a small build, and hundreds of tests have the same words."""
    write, folders = build.write_pinyin, {}

    def copy_or_write(phrasebook, words, folder):
        if (key := hash((bytes(phrasebook.data), frozenset(words)))) not in folders:
            folders[key] = tmp_path_factory.mktemp("pinyin")
            write(phrasebook, words, folders[key])
        for file in folders[key].iterdir():
            shutil.copy(file, folder)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "write_pinyin", copy_or_write)
        yield


@pytest.fixture
def feed_file(tmp_path):
    """Where `index_url` points."""
    return tmp_path / "feed.json"


@pytest.fixture
def advisor_of(home, feed_file):
    """Indexes these entries and opens an Advisor on them. The CLI then sees the same index."""
    opened = []

    def make(*entries, config=None):
        if config is not None:
            (home / "config.toml").write_text(config, encoding="utf-8")
        opened.append(Advisor.open())
        if entries:
            feed_file.write_bytes(feed_bytes(*entries))
            opened[-1].rebuild()
        return opened[-1]

    yield make
    for advisor in opened:
        advisor.close()
