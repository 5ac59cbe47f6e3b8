"""A look inside the first seed's models, and at their mistakes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from overfitlab.core.rows import Rows
from overfitlab.runs.measures import WEIGHT_SIZES
from overfitlab.runs.run import FILTERS
from overfitlab.stages.draw import style
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.figures import MOST_CLASSES_SHOWN
from overfitlab.studies.variants import title

MISTAKE_GRID = 3, 6


def shortened(name: str, length: int) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)  # SVG forbids the others
    return (
        printable
        if len(name) <= length
        else f"{printable[: length // 2]}…{printable[1 - length // 2 :]}"
    )


def grid(ax: Axes, rows: int, columns: int) -> Any:
    """Replace the axes by a grid of bare ones."""
    figure = ax.figure
    figure.delaxes(ax)
    cells = figure.subplots(rows, columns, squeeze=False, subplot_kw={"xticks": [], "yticks": []})
    for cell in cells.flat:
        cell.set_frame_on(False)
    return cells


def picture(values: Any, evidence: Evidence) -> Any:
    image = np.reshape(values, evidence.facts["shape"]["image"]).astype(float)
    return image.mean(axis=2) if image.ndim == 3 else image


def weights(ax: Axes, evidence: Evidence, variants: list[str], n: int) -> None:
    found = {variant: evidence.detail(variant, n, FILTERS) for variant in variants}
    shown = {variant: filters for variant, filters in found.items() if len(filters)}
    cells = grid(ax, max(len(shown), 1), max(map(len, shown.values()), default=1))
    for row, (variant, filters) in zip(cells, shown.items(), strict=False):
        row[0].set_ylabel(title(variant), rotation=0, ha="right", va="center")
        for cell, unit in zip(row, filters, strict=False):
            reach = np.abs(unit).max()
            cell.imshow(
                picture(unit, evidence), "RdBu_r", vmin=-reach, vmax=reach, interpolation="none"
            )


def weight_sizes(ax: Axes, evidence: Evidence, variants: list[str], n: int) -> None:
    for variant in variants:
        shares = evidence.detail(variant, n, "weight_sizes")
        if variant in ("baseline", "l1", "l2") and len(shares):
            ax.plot(WEIGHT_SIZES, shares, color=style.colour(variant), label=title(variant))
    ax.set_xlim(1e-6, 30)
    style.logarithmic(ax, "x")
    ax.set(xlabel="size of a weight, |w|", ylabel="weights below (%)")
    style.legend(ax)


def rows_and_predictions(evidence: Evidence) -> tuple[Rows, Any]:
    """Of the winner's first seed. There are none if every method diverged."""
    test = evidence.test_rows
    for best in evidence.table("comparisons", winner=True).itertuples():
        predicted = test.y.copy()
        rows, answers = evidence.detail(best.variant, best.n_train, "mistakes").T
        predicted[rows] = answers
        return test, predicted
    return test.first(0), test.y[:0]


def mistakes(ax: Axes, evidence: Evidence) -> None:
    test, predicted = rows_and_predictions(evidence)
    names = [shortened(name, 11) for name in evidence.facts["classes"]]
    gap = " " if max(map(len, names)) < 4 else "\n"
    wrong = np.flatnonzero(predicted != test.y)
    for cell, row in zip(grid(ax, *MISTAKE_GRID).flat, wrong, strict=False):
        cell.imshow(picture(test.x[row], evidence), "gray_r", interpolation="none")
        cell.set_title(f"{names[test.y[row]]}{gap}→ {names[predicted[row]]}", fontsize=8)


def confusion(ax: Axes, evidence: Evidence) -> None:
    (_, labels), predicted = rows_and_predictions(evidence)
    classes = evidence.facts["classes"]
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (labels, predicted), 1)
    errors = counts.sum(axis=1) - counts.diagonal()
    shown = np.sort(np.argsort(-errors, kind="stable")[:MOST_CLASSES_SHOWN])
    shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))[np.ix_(shown, shown)]
    names = [shortened(classes[i], 16) for i in shown]
    size = min(9, 85 / len(shown))
    ax.figure.set_size_inches(5.0, 4.4)  # type: ignore[union-attr]
    ax.imshow(np.sqrt(shares), "Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    if len(shown) <= 15:
        for (row, column), count in np.ndenumerate(counts[np.ix_(shown, shown)]):
            colour = "white" if shares[row, column] > 0.35 else "black"
            ax.text(column, row, str(count), color=colour, size=size, ha="center", va="center")
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.grid(False)
    ax.tick_params(
        "x", labelrotation=90 if sum(map(len, names)) > 40 else 0, labelsize=max(size, 7)
    )
    ax.tick_params("y", labelrotation=0, labelsize=max(size, 7))
    ax.set(xlabel="predicted class", ylabel="true class")
