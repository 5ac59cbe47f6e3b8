"""Runs side by side, with a dot for each seed."""

import textwrap
from collections.abc import Iterable

import numpy as np
import pandas as pd

from overfitlab.core.choice import STEPS, with_errors
from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.book_figures import published
from overfitlab.stages.draw.canvas import Canvas
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.stages.draw.footnotes import settings_of
from overfitlab.studies import words

CLAIMS = {"quadratic": "quadratic-30", "cross-entropy": "cross-entropy-30"}


def dots(
    canvas: Canvas, row: int, name: str, values: pd.Series, colour: str, digits: int = 2
) -> None:
    spread, first = np.linspace(-0.2, 0.2, len(values) + 2)[1:-1], row == 0
    canvas.ax.plot(values, row + spread, "o", color=colour, alpha=0.6, label="one seed" * first)
    canvas.record("one seed", group=name, x=values)
    mean = values.mean(skipna=False)
    canvas.ax.plot(mean, row, "|", color="black", markersize=20, label="mean" * first)
    canvas.record("mean", group=name, x=mean)
    style.beside_row(canvas.ax, row, "diverged" if pd.isna(mean) else f"{mean:.{digits}f}")


def beside_published(canvas: Canvas, row: int, name: str, claim: str) -> None:
    value = published(claim)
    canvas.ax.plot(value, [row], label="published" * (row == 0), **style.PUBLISHED)
    canvas.record("published", group=name, x=value)


def name_rows(canvas: Canvas, names: Iterable[str], xlabel: str) -> None:
    labels = [textwrap.fill(name, 17) for name in names]
    canvas.ax.set_yticks(range(len(labels)), labels)
    canvas.ax.set(ylim=(len(labels) - 0.5, -0.5), xlabel=xlabel)
    canvas.ax.grid(axis="y", visible=False)
    canvas.figure.set_figheight(1.35 + 0.42 * len(labels))


def by_seed(canvas: Canvas, evidence: Evidence, n: int, column: str, variants: list[str]) -> None:
    runs = evidence.table("runs", study="chapter", variant=variants, n_train=n)
    canvas.note(settings_of(runs))
    names = [words.title(variant) for variant in variants]
    is_percent = "accuracy" in column
    for row, (variant, name) in enumerate(zip(variants, names, strict=True)):
        own = where(runs, variant=variant)
        dots(canvas, row, name, own[column], style.colour(variant), 2 if is_percent else 3)
        if column.startswith("peak") and own["chapter_settings"].all():
            beside_published(canvas, row, name, CLAIMS.get(variant, variant))
    name_rows(canvas, names, words.measure(column) + " (%)" * is_percent)


def steps(canvas: Canvas, evidence: Evidence) -> None:
    runs = with_errors(evidence.table("runs", sweep=list(STEPS)))
    canvas.note(settings_of(runs))
    table = pd.concat(
        [evidence.table("selection", sweep=step) for step in STEPS], ignore_index=True
    )
    for row in table.itertuples():
        colour = style.BLUE if row.sweep == STEPS[0] else style.GREEN
        errors = where(runs, variant=row.variant)["validation_error"]
        dots(canvas, row.Index, words.STEPS[row.variant], errors, colour)
    chosen = where(table, chosen=True)["validation_error"]
    canvas.ax.plot(chosen, chosen.index, label="chosen", **style.CHOSEN)
    canvas.ax.axhline(len(where(table, sweep=STEPS[0])) - 0.5, color=style.GREY, linewidth=0.6)
    name_rows(canvas, table["variant"].map(words.STEPS), "validation error (% of rows)")


def widths(canvas: Canvas, evidence: Evidence, n: int) -> None:
    runs = evidence.table("runs", study="chapter", n_train=n).dropna(subset="value")
    canvas.note(settings_of(runs))
    for split in "train", "test":
        look = {"linestyle": style.DASHES[split], "marker": ".", "color": style.colour("width")}
        canvas.mean_and_band(style.SPLIT_NAMES[split], runs, "value", f"{split}_accuracy", **look)
    style.logarithmic(canvas.ax, "x")
    canvas.ax.set(xlabel="hidden units", ylabel="accuracy (%)")
