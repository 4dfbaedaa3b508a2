"""`python -m benchmarks recall`."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import click

from advisor import Advisor
from advisor.paths import Paths
from advisor.settings import Settings
from benchmarks.pooling import write_unjudged
from benchmarks.queries import EXISTING_FILE, SETS, Question, read_judged
from benchmarks.relevance import MEASURES, Scorecard, answer, judged_plugins, name_success, read_run
from benchmarks.report import print_table, save_chart
from indexer.cache.updater import STARTER_FILE
from indexer.registry.plugin import Plugin
from ranking.plan import DEFAULT_ORDER, Plan

_WITH_KEYWORDS = " + keywords"


@click.command()
@click.argument("configs", nargs=-1, type=EXISTING_FILE)
@click.option("--registry", type=EXISTING_FILE, help="A feed. Default: the starter list, with its own small query set.")
@click.option("--queries", type=EXISTING_FILE, help="JSON lines. Default with --registry: the snapshot set.")
@click.option("--qrels", type=EXISTING_FILE, help="TREC judgments. Default: qrels.txt beside the queries.")
@click.option("--lexicon", type=EXISTING_FILE, help="A user lexicon to apply.")
@click.option("--ablate", is_flag=True, help="Also run the default pipeline without each stage in turn.")
@click.option("--worst", default=0, metavar="N", help="List the N worst queries of each config.")
@click.option("--changes", default=0, metavar="N", help="List the N queries that each config helped and hurt most.")
@click.option("--names", default=0, metavar="N", help="Also search for N plugins by name, exact and misspelt.")
@click.option("--unjudged", type=click.Path(path_type=Path), help="Write the top results that lack a grade here.")
@click.option("--chart", type=click.Path(path_type=Path), help="Save a chart here (needs matplotlib).")
def recall(
    configs: tuple[Path, ...],
    registry: Path | None,
    queries: Path | None,
    qrels: Path | None,
    lexicon: Path | None,
    ablate: bool,
    worst: int,
    changes: int,
    names: int,
    unjudged: Path | None,
    chart: Path | None,
) -> None:
    """Measure the relevance of the default settings and of each of CONFIGS."""
    queries = queries or SETS / ("snapshot" if registry else "starter") / "queries.jsonl"
    questions = read_judged(queries, qrels)
    answerable = [question for question in questions if question.kind != "none"]
    ungated = registry is None  # nothing on the starter list is verified
    cards = {
        file.stem.replace("-keywords", _WITH_KEYWORDS): Scorecard(read_run(file), questions)
        for file in sorted(queries.parent.glob("*.run"), key=lambda file: file.stem)
    }
    ours, name_rows = [], []
    with tempfile.TemporaryDirectory() as folder:
        paths = Paths.find(folder)
        if lexicon:
            paths.lexicon_file.write_bytes(lexicon.read_bytes())
        for label, settings in _systems(configs, ablate):
            with Advisor(replace(settings, index_url=str(registry or STARTER_FILE)), paths) as advisor:
                advisor.rebuild()
                plugins = judged_plugins(advisor, questions)
                ours.append(label)
                cards[label] = Scorecard(answer(advisor, questions, False, ungated), questions)
                if any(question.keywords for question in questions):
                    cards[label + _WITH_KEYWORDS] = Scorecard(answer(advisor, questions, True, ungated), questions)
                if names:
                    name_rows.append([label, *name_success(advisor, names, ungated)])
        if unjudged:
            with advisor:
                count = write_unjudged(unjudged, advisor, answerable, (card.run for card in cards.values()))
            click.echo(f"Wrote {count:,} unjudged results to {unjudged}.", err=True)
    _print_scores(cards, questions, plugins)
    if names:
        print_table("By name", ["System", "Exact: first", "Two letters swapped: top three"], name_rows)
    for label in ours:
        if worst:
            rows = sorted((cards[label].value(each), each.id, each.query) for each in answerable)
            print_table(f"Worst for {label}", ["nDCG@10", "Id", "Query"], rows[:worst])
        if changes and label != "default":
            _print_changes(label, cards[label], cards["default"], answerable, changes)
    if chart:
        means = {label: card.mean(answerable) for label, card in cards.items()}
        fused = {label.removesuffix(_WITH_KEYWORDS): mean for label, mean in means.items() if _WITH_KEYWORDS in label}
        alone = {label: mean for label, mean in means.items() if _WITH_KEYWORDS not in label}
        save_chart(chart, {"nDCG@10, the query alone": alone, "With keywords": fused}, "default", "%.3f")


def _systems(configs: tuple[Path, ...], ablate: bool) -> Iterator[tuple[str, Settings]]:
    default = Settings()
    yield "default", default
    yield from ((str(file.name), Settings.load(file)) for file in configs)
    for name in DEFAULT_ORDER if ablate else ():
        if name != "keywords":  # without it nothing matches
            yield f"no {name}", replace(default, ranking=Plan(changes={name: {"enabled": False}}))


def _print_scores(cards: dict[str, Scorecard], questions: list[Question], plugins: dict[str, Plugin]) -> None:
    answerable = [question for question in questions if question.kind != "none"]
    unanswerable = [question for question in questions if question.kind == "none"]
    groups = {"All": (answerable, unanswerable)}
    for title, group_of in (("Language", attrgetter("lang")), ("Kind", attrgetter("kind"))):
        values = sorted(set(map(group_of, answerable)))
        for value in values if len(values) > 1 else ():
            groups[f"{title}: {value}"] = (
                [question for question in answerable if group_of(question) == value],
                [question for question in unanswerable if group_of(question) == value],
            )
    for title, (group, nones) in groups.items():
        rows = [
            [
                label,
                *(card.mean(group, measure) for measure in MEASURES),
                "" if (popular := card.popular_success(group, plugins)) is None else popular,
                card.no_match_rate(group),
                card.no_match_rate(nones) if nones and _WITH_KEYWORDS not in label else "",
            ]
            for label, card in cards.items()
        ]
        header = ["System", *MEASURES, "Popular@3", "No match, wrongly", "No match, rightly"]
        print_table(f"{title} ({len(group)} answerable, {len(nones)} not)", header, rows)


def _print_changes(label: str, card: Scorecard, base: Scorecard, questions: list[Question], count: int) -> None:
    rows = sorted((card.value(each) - base.value(each), each.id, each.query) for each in questions)
    header = ["Change in nDCG@10", "Id", "Query"]
    print_table(f"Helped by {label}", header, [row for row in reversed(rows) if row[0] > 0][:count])
    print_table(f"Hurt by {label}", header, [row for row in rows if row[0] < 0][:count])
