"""`python -m benchmarks fit`."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from advisor import Advisor
from advisor.config_text import toml_lines
from advisor.paths import Paths
from advisor.settings import Settings
from benchmarks.fitting.calibration import calibrate
from benchmarks.fitting.contrast import Schedule
from benchmarks.fitting.options import FITTED, WEIGHTS, fit_options, value_of
from benchmarks.fitting.plausibility import learn_plausibility
from benchmarks.fitting.vectors import (
    invented_lessons,
    learn_vectors,
    lexicon_lessons,
    parallel_lessons,
    plugin_lessons,
)
from benchmarks.queries import EXISTING_FILE, SETS, Question, read_judged, read_questions
from benchmarks.relevance import Scorecard, answer, judged_plugins
from indexer.cache.atomic import write_atomically
from indexer.registry.plugin import Plugin
from indexer.storage.index import Index
from lexicon.files import VECTORS_FILE, curated_checksum
from lexicon.textfile import read_text
from lexicon.vectors import term_vectors
from ranking import plausibility
from ranking.plan import Plan

_TUNING_SETS = ("snapshot", "extra")
_OPENING = 120  # characters of a description, which stand as a request for it too
_POPULAR_WORTH = 0.04  # 25 points more of popular answers are worth 0.01 of nDCG

_tell = partial(click.echo, err=True)


@click.command()
@click.option("--registry", type=EXISTING_FILE, required=True, help="The feed that the queries are for.")
@click.option("--queries", type=EXISTING_FILE, help="Fit only the weights, to these queries of your own.")
@click.option("--qrels", type=EXISTING_FILE, help="Their judgments. Default: qrels.txt beside the queries.")
@click.option("--parallel", type=EXISTING_FILE, help='More text for the model: JSON lines with "en" and "zh".')
@click.option("--keep-model", is_flag=True, help="Fit only the weights, to the project's own queries.")
@click.option("--seed", default=0, show_default=True)
def fit(
    registry: Path, queries: Path | None, qrels: Path | None, parallel: Path | None, keep_model: bool, seed: int
) -> None:
    """Train the model in place, fit the weights, and print them as config."""
    files = [queries] if queries else [SETS / name / "queries.jsonl" for name in _TUNING_SETS]
    questions = [question for file in files for question in read_judged(file, qrels)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        settings = Settings(index_url=str(registry))
        with Advisor(lambda: settings, Paths.find(folder)) as advisor:
            advisor.rebuild()
            plugins = judged_plugins(advisor, questions)
            if not (queries or keep_model):
                _train(_index_of(advisor), parallel, seed)
                advisor.rebuild(force=True)

            def merit(plan: Plan) -> float:
                nonlocal settings
                assert plan.pipeline  # a value out of range fails here
                settings = replace(settings, ranking=plan)
                return _merit(advisor, [each for each in questions if each.kind != "none"], plugins)

            plan = fit_options(Plan(), merit, _tell)
            click.echo(_as_config(plan))
            if not queries:
                index = _index_of(advisor)
                questions += read_questions(SETS / "impossible.jsonl")
                for name, signs in calibrate(index, advisor.gate().admitted(index), plan, questions).items():
                    click.echo(f"# For ranking/weights.py: {name} = Signs{tuple(signs)}")


def _index_of(advisor: Advisor) -> Index:
    return Index(advisor.store.folder / advisor.manifest().folder)


def _train(index: Index, parallel: Path | None, seed: int) -> None:
    _tell("Training the model")
    asked = [
        *plugin_lessons(index, sorted(SETS.glob("training/queries-*"))),
        *invented_lessons(sorted(SETS.glob("training/invented-*"))),
    ]
    lessons = [*asked, *lexicon_lessons(), *(parallel_lessons(parallel) if parallel else ())]
    _save(VECTORS_FILE, learn_vectors(lessons, index, Schedule(seed=seed)))
    possible = [text for (_, _, about), queries in asked for text in [*queries, about[:_OPENING]] if text]
    impossible = read_text(SETS / "training" / "impossible.txt").splitlines()
    _save(plausibility.FILE, learn_plausibility(possible, impossible, index, term_vectors()))
    index.close()


def _save(file: Path, data: bytes) -> None:
    for loaded in (term_vectors, curated_checksum, plausibility.table, plausibility.of_key):
        loaded.cache_clear()
    write_atomically(file, data)
    _tell(f"Wrote {file}, {len(data) / 1e6:.1f} MB")


def _merit(advisor: Advisor, questions: list[Question], plugins: dict[str, Plugin]) -> float:
    """Over each query alone, and each with its keywords."""
    total = count = 0.0
    for keywords, group in (False, questions), (True, [each for each in questions if each.keywords]):
        if group:
            card = Scorecard(answer(advisor, group, keywords), group, ["nDCG@10"])
            total += len(group) * (card.mean(group) + _POPULAR_WORTH * (card.popular_success(group, plugins) or 0.0))
            count += len(group)
    return total / count


def _as_config(plan: Plan) -> str:
    tables = (
        [
            f"[{table}]" if table == WEIGHTS else f"[stages.{table}]",
            *toml_lines({key: value_of(plan, table, key) for key in keys}),
        ]
        for table, keys in FITTED.items()
    )
    return "\n\n".join(map("\n".join, tables))
