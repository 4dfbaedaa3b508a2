import marshal
import shutil

import pytest

from indexer.cache import manifest
from indexer.storage import reuse
from indexer.storage.index import Index
from tests.support import entry, feed_bytes, ids

ENTRIES = [
    entry("kiln", "Fires pottery, 烧制陶器", topics=["clay"], stars=40),
    entry("loom", "Weaves cloth and exports a PDF"),
    entry("@ann/quill", "Reads notes aloud"),
    entry("@bob/quill", "Reads notes aloud"),
    entry("anvil", "深色主题, darkMode for the sidebar"),
    *(entry(f"spare{number}", "Takes screenshots") for number in range(40)),
]
CHANGES = {  # and the names whose texts are new
    "edited": ([entry("kiln", "Glazes 瓷器"), *ENTRIES[1:]], ["kiln"]),
    "stars": ([each | {"stars": 7 * place} for place, each in enumerate(ENTRIES)], []),
    "added": ([entry("lathe", "车削木头"), *ENTRIES], ["lathe"]),
    "a third copy": ([*ENTRIES, entry("@cy/quill", "Reads notes aloud")], ["quill"]),
    "removed": (ENTRIES[3:], []),
    "reordered": (ENTRIES[::-1], []),
    "moved to another field": ([entry("kiln", "clay", topics=["Fires pottery, 烧制陶器"]), *ENTRIES[1:]], ["kiln"]),
}


@pytest.fixture
def analysed(monkeypatch):
    """The names of the documents that the last build analysed."""
    names, analyse = [], reuse.analyse

    def watch(documents, *rest):
        names[:] = [name for name, _, _ in documents]
        return analyse(documents, *rest)

    monkeypatch.setattr(reuse, "analyse", watch)
    return names


def folder_of(advisor):
    return advisor.store.folder / advisor.manifest().folder


def contents(advisor):
    """Whoosh's own files have a random name in them, so they are compared by the plugins that they hold."""
    folder = folder_of(advisor)
    index = Index(folder)
    plugins = list(map(index.plugin, range(len(index))))
    index.close()
    files = {file.name: file.read_bytes() for file in folder.iterdir() if "MAIN" not in file.name}
    # marshal's bytes depend on reference counts.
    return plugins, {name: marshal.loads(data) if name.endswith(".marshal") else data for name, data in files.items()}


@pytest.mark.parametrize("change", CHANGES)
def test_a_refresh_analyses_only_new_texts_and_gives_the_index_of_a_full_build(change, advisor_of, analysed):
    entries, new = CHANGES[change]
    advisor_of(*ENTRIES)
    advisor = advisor_of(*entries)
    refreshed = contents(advisor)
    assert analysed == new
    advisor.rebuild(force=True)
    assert len(analysed) == len(entries)
    assert contents(advisor) == refreshed


def flip_a_byte(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


SPOILERS = {
    "damaged analysis": lambda advisor, _: flip_a_byte(folder_of(advisor) / "analysis.npz"),
    "damaged vectors": lambda advisor, _: flip_a_byte(folder_of(advisor) / "vectors.bin"),
    "damaged phrasebook": lambda advisor, _: flip_a_byte(folder_of(advisor) / "phrasebook.marshal"),
    "deleted": lambda advisor, _: shutil.rmtree(folder_of(advisor)),
    "the user's lexicon": lambda advisor, _: advisor.store.lexicon_file.write_text("kiln\t窑\n", "utf-8"),
    "our lexicon or model": lambda _, patch: patch.setattr(manifest, "curated_checksum", lambda: 0),
    "format": lambda _, patch: patch.setattr(manifest, "FORMAT", 0),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_damaged_or_foreign_index_is_not_reused(spoiler, advisor_of, analysed, feed_file, monkeypatch):
    advisor = advisor_of(*ENTRIES)
    advisor.close()
    SPOILERS[spoiler](advisor, monkeypatch)
    feed_file.write_bytes(feed_bytes(*ENTRIES[::-1]))
    analysed.clear()
    advisor.rebuild()
    assert len(analysed) == len(ENTRIES)
    assert ids(advisor.search("pottery")) == ["kiln"]
