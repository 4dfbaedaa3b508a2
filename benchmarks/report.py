"""Tables and charts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click
lazy from matplotlib.figure import Figure


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown that also lines up in a terminal."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    click.echo(f"\n{title}\n")
    for row in cells:
        click.echo("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |")


def save_chart(file: Path, panels: Mapping[str, Mapping[str, float]], ours: str, number_format: str) -> None:
    """One panel of bars per title. Labels that start with `ours` stand out."""
    tallest = max(map(len, panels.values()))
    figure = Figure(figsize=(5 * len(panels), 1 + 0.36 * tallest), layout="constrained")
    for axes, (title, bars) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        colours = ["#2563eb" if label.startswith(ours) else "#9ca3af" for label in bars]
        axes.bar_label(axes.barh(list(bars), list(bars.values()), color=colours), fmt=number_format, padding=3)
        axes.set_title(title, loc="left", fontsize=11)
        axes.invert_yaxis()
        axes.margins(x=0.15)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=110)
