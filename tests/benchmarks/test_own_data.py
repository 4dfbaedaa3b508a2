"""A stranger's feed, queries and judgments."""

import json
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from advisor.settings import Settings
from benchmarks.fitting.contrast import Schedule, train, unit
from tests.support import ROOT, entry, feed_bytes

# The right answer is the plain one, and the default weights prefer the other's stars.
ENTRIES = [
    entry("plain", "A terminal panel for the web UI."),
    entry("starred", "A terminal panel for the web UI, and pets.", stars=300),
    entry("ocr", "Reads the text in a screenshot."),
]


@pytest.fixture
def benchmark(tmp_path):
    def run(command, *options, qrels="q1 0 plain 2\nq2 0 ocr 2\n", prelude=""):
        (tmp_path / "feed.json").write_bytes(feed_bytes(*ENTRIES))
        rows = [{"id": "q1", "query": "terminal panel"}, {"id": "q2", "query": "ocr"}]
        (tmp_path / "queries.jsonl").write_text("\n".join(map(json.dumps, rows)))
        (tmp_path / "qrels.txt").write_text(qrels)
        files = ["--registry", tmp_path / "feed.json", "--queries", tmp_path / "queries.jsonl"]
        program = [sys.executable, "-c", f"import sys\n{prelude}\nfrom benchmarks.__main__ import main\nmain()"]
        return subprocess.run([*program, command, *files, *options], cwd=ROOT, capture_output=True, encoding="utf-8")

    return run


def test_recall_scores_them_and_lists_what_is_unjudged(benchmark, tmp_path):
    done = benchmark("recall", "--unjudged", tmp_path / "todo.jsonl")
    assert "| default | 0.815" in done.stdout
    assert [json.loads(line)["id"] for line in (tmp_path / "todo.jsonl").read_text().splitlines()] == ["starred"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"qrels": "q1 0 plain 2\nq2 0 gone 2"}, "The feed lacks 1 of the plugins judged right: gone"),
        ({"qrels": "q1 0 plain 2"}, "no judgments for q2"),
        ({"qrels": "q1 plain good"}, "line 1: write `QUERY_ID 0 PLUGIN_ID GRADE`"),
        (
            {"prelude": "sys.modules['ir_measures'] = None"},
            'ir_measures is not installed. Run `pip install -e ".[bench]"`',
        ),
    ],
)
def test_a_mistake_is_named(benchmark, mistake, cause):
    done = benchmark("recall", **mistake)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_fit_prints_config_that_does_better_on_them(benchmark, tmp_path):
    config = tmp_path / "fitted.toml"
    config.write_text(benchmark("fit").stdout)
    assert Settings.load(config).ranking != Settings().ranking
    assert "| fitted.toml | 1.000" in benchmark("recall", config).stdout


def test_training_joins_queries_to_texts_with_other_words_and_repeats_itself():
    queries, texts = sparse.eye(8, 16, format="csr", dtype="f"), sparse.eye(8, 16, 8, format="csr", dtype="f")
    start = np.random.default_rng(0).normal(size=(16, 12)).astype("f")
    first, second = (train(start, queries, texts, np.arange(8), Schedule(200, dropout=0, rate=0.05)) for _ in "12")
    assert np.array_equal(first, second)
    assert (unit(first[:8]) @ unit(first[8:]).T).argmax(axis=1).tolist() == list(range(8))
