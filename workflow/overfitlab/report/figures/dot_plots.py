"""Runs side by side, with a dot for each seed."""

import textwrap
from collections.abc import Iterable

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from overfitlab.core.schema import STEPS
from overfitlab.core.tables import where
from overfitlab.report import words
from overfitlab.report.figures import style
from overfitlab.report.figures.book_figures import published
from overfitlab.report.figures.canvas import Canvas
from overfitlab.runs.evidence import Evidence
from overfitlab.stats.choice import with_errors

CLAIMS = {"quadratic": "quadratic-30", "cross-entropy": "cross-entropy-30"}


def dots(canvas: Canvas, groups: dict[str, pd.Series], colours: list[str], digits: int = 2) -> None:
    """A row for each group, with its mean."""
    ax, table = canvas.ax, pd.DataFrame({name: own.values for name, own in groups.items()})
    # Dots that find no room in their row overlap at its edge, which needs no warning.
    sns.swarmplot(table, orient="y", palette=colours, size=4.8, alpha=0.7, warn_thresh=1, ax=ax)
    ax.plot([], "o", color=style.GREY, alpha=0.7, label="one seed")
    means = table.mean(skipna=False)
    ax.plot(means, range(len(means)), "|", color="black", markersize=20, label="mean", zorder=4)
    for row, (name, mean) in enumerate(means.items()):
        canvas.record("one seed", group=name, x=table[name])
        canvas.record("mean", group=name, x=mean)
        style.beside_row(ax, row, "diverged" if pd.isna(mean) else f"{mean:.{digits}f}")


def dot_and_bar(ax: Axes, row: int, value: float, low: float, high: float, colour: str) -> None:
    ax.plot([low, value, high], [row] * 3, "o-", markevery=[1], color=colour, linewidth=2)


def beside_published(canvas: Canvas, row: int, name: str, claim: str) -> None:
    value = published(claim)
    canvas.ax.plot(value, [row], label="" if row else "published", **style.PUBLISHED)
    canvas.record("published", group=name, x=value)


def name_rows(canvas: Canvas, names: Iterable[str], xlabel: str) -> None:
    labels = [textwrap.fill(name, 17) for name in names]
    canvas.ax.set_yticks(range(len(labels)), labels)
    canvas.ax.set(ylim=(len(labels) - 0.5, -0.5), xlabel=xlabel)
    canvas.ax.grid(axis="y", visible=False)
    canvas.figure.set_figheight(1.35 + 0.42 * len(labels))


def by_seed(canvas: Canvas, evidence: Evidence, n: int, column: str, variants: list[str]) -> None:
    runs = evidence.table("runs", study="chapter", variant=variants, n_train=n)
    canvas.note_settings(runs)
    groups = {words.title(variant): where(runs, variant=variant)[column] for variant in variants}
    unit, digits = (" (%)", 2) if "accuracy" in column else ("", 3)
    dots(canvas, groups, list(map(style.colour, variants)), digits)
    for row, variant in enumerate(variants):
        if column.startswith("peak") and where(runs, variant=variant)["chapter_settings"].all():
            beside_published(canvas, row, words.title(variant), CLAIMS.get(variant, variant))
    name_rows(canvas, groups, words.measure(column) + unit)


def steps(canvas: Canvas, evidence: Evidence) -> None:
    runs = with_errors(evidence.table("runs", sweep=list(STEPS)))
    canvas.note_settings(runs)
    table = pd.concat(
        [evidence.table("selection", sweep=step) for step in STEPS], ignore_index=True
    )
    groups = {words.STEPS[v]: where(runs, variant=v)["validation_error"] for v in table["variant"]}
    dots(canvas, groups, [style.BLUE if s == STEPS[0] else style.GREEN for s in table["sweep"]])
    chosen = where(table, chosen=True)["validation_error"]
    canvas.ax.plot(chosen, chosen.index, label="chosen", **style.CHOSEN)
    canvas.ax.axhline(len(where(table, sweep=STEPS[0])) - 0.5, color=style.GREY, linewidth=0.6)
    name_rows(canvas, groups, "validation error (% of rows)")


def widths(canvas: Canvas, evidence: Evidence, n: int) -> None:
    runs = evidence.table("runs", study="chapter", n_train=n).dropna(subset="value")
    canvas.note_settings(runs)
    for split in "train", "test":
        look = {"linestyle": style.DASHES[split], "marker": ".", "color": style.colour("width")}
        name = style.SPLIT_NAMES[split]
        canvas.band(name, runs, "value", f"{split}_accuracy", label=name, **look)
    style.logarithmic(canvas.ax, "x")
    canvas.ax.set(xlabel="hidden units", ylabel="accuracy (%)")
