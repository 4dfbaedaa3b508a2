import click

from benchmarks.latency import latency
from benchmarks.recall import recall
from lexicon.message import AdvisorError

if __name__ == "__main__":
    try:
        click.Group(commands=[recall, latency], help="Measure relevance and speed.")(prog_name="python -m benchmarks")
    except AdvisorError as error:
        raise SystemExit(f"Error: {error}") from error
