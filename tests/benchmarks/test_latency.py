import re
import subprocess
import sys
from collections import Counter

import pytest

from benchmarks.speed.feeds import write_catalogue, write_feed, write_next_edition
from indexer.registry.catalogue import parse_catalogue
from indexer.registry.feed import parse_feed
from ranking.gate import Gate
from tests.support import ROOT, catalogue_bytes, catalogued, entry, feed_bytes, release

STARTER = ROOT / "indexer" / "cache" / "starter.json"


def latency(*arguments, missing=()):
    script = f"import sys; sys.modules.update(dict.fromkeys({missing})); from benchmarks.__main__ import main; main()"
    command = [sys.executable, "-c", script, "latency", "--runs", "1", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)


def plugins_in(file):
    return parse_feed(file.read_bytes(), file.name).plugins


def test_a_feed_of_one_gated_entry_is_timed_and_left_alone(tmp_path, feed_file, home):
    feed_file.write_bytes(body := feed_bytes(entry("snap", verification={"level": 1})))
    (catalogue := tmp_path / "catalogue.json").write_bytes(catalogue_bytes(catalogued("snap", release("1.0.0", "<9"))))
    done = latency("--feed", feed_file, "--catalogue", catalogue, "--baseline", ROOT, "--no-peers")
    assert done.returncode == 0, done.stderr
    for row in ("An empty home to the first answer, over the baseline's", "A whole search command, over the imports"):
        assert re.search(rf"\| {row} +\| \d+\.\d\d× ", done.stdout)
    assert re.search(r"\| audit, 200 installed +\| [\d.]+ / [\d.]+ ", done.stdout)
    assert "1 entries + 10 " in done.stdout
    assert (feed_file.read_bytes(), list(home.iterdir())) == (body, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], 'bm25s is not installed. Run `pip install -e ".[bench]"`'),
        (["--no-peers", "--sizes", "many"], "--sizes"),
        (["--no-peers", "--feed", ROOT / "LICENSE"], "is not JSON"),
        (["--no-peers", "--baseline", ROOT / "docs"], "is not a checkout"),
        (["--no-peers", "--scale", ROOT / "advisor" / "version.py"], "wrote no feed"),
    ],
)
def test_a_mistake_gets_its_cause(arguments, cause):
    done = latency(*arguments, missing=("bm25s",))
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr


def test_a_grown_feed_has_the_samples_word_frequencies_more_rare_words_and_no_clones(feed_file):
    sample = plugins_in(STARTER)
    write_feed(sample, 3000, feed_file)
    grown = plugins_in(feed_file)
    assert len({plugin.identity for plugin in grown}) == len({plugin.description for plugin in grown}) == 3000
    assert 0.6 < sum(not Gate().objections(plugin) for plugin in grown) / 3000 < 0.9

    before, after = (
        Counter(re.findall(r"[a-z]+|[\u4e00-\u9fff]", " ".join(plugin.description for plugin in each)))
        for each in (sample, grown)
    )
    for word, count in before.most_common(10):
        assert after[word] / after.total() == pytest.approx(count / before.total(), rel=0.25)
    assert len(after) > 2 * len(before)


def test_the_next_edition_differs_in_one_entry_of_a_hundred(tmp_path, feed_file):
    write_feed(plugins_in(STARTER), 500, feed_file)
    write_next_edition(feed_file, later := tmp_path / "later.json")
    assert len(set(plugins_in(later)) - set(plugins_in(feed_file))) == 5


def test_a_grown_catalogue_keeps_releases_and_sources(feed_file):
    from_git = release("2.0.0", type="git", url="https://github.com/ann/clock", commit="a" * 40)
    body = catalogue_bytes(catalogued("snap", release("1.0.0", "<9")), catalogued("clock", from_git))
    sample = parse_catalogue(body, "sample").plugins
    write_catalogue(sample, 20, feed_file)
    grown = parse_catalogue(feed_file.read_bytes(), "grown").plugins
    assert len({plugin.identity for plugin in grown}) == 20
    assert {(each.identity[:3], each.releases) for each in grown} == {(e.identity[:3], e.releases) for e in sample}


def test_the_peers_get_raw_words_and_bigrams():
    peers = pytest.importorskip("benchmarks.speed.peers")
    assert peers.tokens("Reading OCR截图文字, 图") == ["reading", "ocr", "截图", "图文", "文字", "图"]
    engines = peers.peers(plugins := plugins_in(STARTER))
    assert plugins[engines["bm25s"]("modlens 识图").documents[0][0]].id == "modlens"
    assert engines["tantivy"]("modlens").count == 1
