"""A look inside the models, and at their mistakes."""

from typing import Any

import numpy as np
import seaborn as sns

from overfitlab.core.arrays import Array
from overfitlab.core.schema import CHOSEN
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas
from overfitlab.report.words import title
from overfitlab.runs.evidence import Evidence
from overfitlab.runs.measures import NEAR_ZERO, WEIGHT_SIZES
from overfitlab.runs.run import FILTERS
from overfitlab.stats.predictions import chosen_by_method, joined
from overfitlab.studies.charts import MOST_CLASSES_SHOWN

MISTAKE_GRID = 3, 6


def grid(canvas: Canvas, rows: int, columns: int) -> Any:
    """Replace the axes by a grid of bare ones."""
    canvas.figure.delaxes(canvas.ax)
    bare = {"xticks": [], "yticks": [], "frame_on": False}
    return canvas.figure.subplots(rows, columns, squeeze=False, subplot_kw=bare)


def picture(canvas: Canvas, evidence: Evidence, series: str, values: Any) -> Any:
    image = np.reshape(values, evidence.facts.shape.image or ()).astype(float)
    image = image.mean(axis=2) if image.ndim == 3 else image
    y, x = np.indices(image.shape).reshape(2, -1)
    canvas.record(series, x=x, y=y, value=image.ravel().astype(np.float32))
    return image


def weights(canvas: Canvas, evidence: Evidence, variants: list[str], n: int) -> None:
    canvas.note_settings(evidence.table("runs", n_train=n), "The first seed's first units.")
    found = {variant: evidence.detail(variant, n, FILTERS) for variant in variants}
    shown = {variant: filters for variant, filters in found.items() if len(filters)}
    cells = grid(canvas, max(len(shown), 1), max(map(len, shown.values()), default=1))
    for row, (variant, filters) in zip(cells, shown.items(), strict=False):
        row[0].set_ylabel(title(variant), rotation=0, ha="right", va="center")
        for number, (cell, unit) in enumerate(zip(row, filters, strict=False), 1):
            image = picture(canvas, evidence, f"{title(variant)}, unit {number}", unit)
            reach = np.abs(unit).max()
            cell.imshow(image, "RdBu_r", vmin=-reach, vmax=reach, interpolation="none")


def weight_sizes(canvas: Canvas, evidence: Evidence, variants: list[str], n: int) -> None:
    runs = evidence.table("runs", variant=["baseline", "l1", "l2"], n_train=n, diverged=False)
    canvas.note_settings(runs)
    canvas.note_mean(runs)
    for variant in (name for name in variants if name in set(runs["variant"])):
        shares = evidence.detail(variant, n, "weight_sizes")
        canvas.line(title(variant), WEIGHT_SIZES, shares, color=style.colour(variant))
        if variant != "baseline":
            share = float(np.interp(NEAR_ZERO, WEIGHT_SIZES, shares))
            canvas.lesson(f"{share:.0f}% under {NEAR_ZERO}", NEAR_ZERO, share, (-20, 14))
    canvas.ax.axvline(NEAR_ZERO, color=style.GREY, linewidth=0.6, linestyle=":")
    canvas.ax.set_xlim(1e-6, 30)
    style.logarithmic(canvas.ax, "x")
    canvas.ax.set(xlabel="size of a weight, |w|", ylabel="weights below that size (%)")


def rows_and_predictions(canvas: Canvas, evidence: Evidence) -> tuple[Array, Array]:
    """The test rows, and what the chosen models predict. Empty if every method diverged."""
    chosen, *_ = chosen_by_method(evidence.predictions).values()
    if chosen and chosen[0].method == CHOSEN:
        canvas.note("Settings: each test row, with the answer of the model that its fold chose.")
    elif chosen:
        runs = evidence.table("runs", variant=chosen[0].variant, n_train=chosen[0].n_train)
        canvas.note_settings(runs, "The first seed's model.")
    rows = [evidence.folds.members(model.fold, "test") for model in chosen]
    return np.concatenate([np.empty(0, int), *rows]), joined(chosen)


def mistakes(canvas: Canvas, evidence: Evidence) -> None:
    rows, predicted = rows_and_predictions(canvas, evidence)
    x, y, place = (evidence.folds.get(name)[rows] for name in ("numbers", "y", "place"))
    names = [style.shortened(name, 11) for name in evidence.facts.classes]
    gap = " " if max(map(len, names)) < 4 else "\n"
    wrong = np.flatnonzero(predicted != y)
    for cell, row in zip(grid(canvas, *MISTAKE_GRID).flat, wrong, strict=False):
        text = f"{names[y[row]]}{gap}→ {names[predicted[row]]}"
        image = picture(
            canvas, evidence, f"test row {place[row]}: {' '.join(text.split())}", x[row]
        )
        cell.imshow(image, "gray_r", interpolation="none")
        cell.set_title(text, fontsize=8)


def confusion(canvas: Canvas, evidence: Evidence) -> None:
    rows, predicted = rows_and_predictions(canvas, evidence)
    labels = evidence.folds.get("y")[rows]
    classes, ax = evidence.facts.classes, canvas.ax
    every = np.zeros((len(classes), len(classes)), int)
    np.add.at(every, (labels, predicted), 1)
    errors = every.sum(axis=1) - every.diagonal()
    shown = np.sort(np.argsort(-errors, kind="stable")[:MOST_CLASSES_SHOWN])
    counts = every[np.ix_(shown, shown)]
    shares = counts / np.maximum(every.sum(axis=1, keepdims=True), 1)[shown]
    for i, row in zip(shown, counts, strict=True):
        canvas.record(classes[i], predicted=[classes[j] for j in shown], rows=row)
    names, size = [style.shortened(classes[i], 16) for i in shown], min(9, 85 / len(shown))
    canvas.figure.set_figheight(min(4.6, 2.4 + 0.25 * len(shown)))
    numbers = {
        "annot": counts if len(shown) <= 15 else None,
        "fmt": "d",
        "annot_kws": {"size": size},
    }
    sns.heatmap(np.sqrt(shares), vmin=0, vmax=1, cmap="Blues", cbar=False, ax=ax, **numbers)
    places, rotation = np.arange(len(names)) + 0.5, 90 if sum(map(len, names)) > 40 else 0
    ax.set_xticks(places, names, rotation=rotation, size=max(size, 7))
    ax.set_yticks(places, names, rotation=0, size=max(size, 7))
    ax.set(xlabel="predicted class", ylabel="true class")
