"""A look inside the first seed's models, and at their mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes

from overfitlab.data.rows import Rows
from overfitlab.figures import style
from overfitlab.figures.catalog import MOST_CLASSES_SHOWN
from overfitlab.studies.variants import title
from overfitlab.tables.results import Results

UNITS_SHOWN, MISTAKE_GRID = 6, (3, 6)


def shortened(name: str, length: int) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)  # SVG forbids the others
    return (
        printable
        if len(name) <= length
        else f"{printable[: length // 2]}…{printable[1 - length // 2 :]}"
    )


def models(results: Results, n: int) -> Iterator[tuple[str, dict[str, Any]]]:
    for variant in results.plan.settings.variants:
        if model := results.model("variants", variant, n):
            yield variant, model


def grid(ax: Axes, rows: int, columns: int) -> Any:
    """Replace the axes by a grid of bare ones."""
    figure = ax.figure
    figure.delaxes(ax)
    cells = figure.subplots(rows, columns, squeeze=False, subplot_kw={"xticks": [], "yticks": []})
    for cell in cells.flat:
        cell.set_frame_on(False)
    return cells


def picture(values: Any, results: Results) -> Any:
    image = np.reshape(values, results.plan.shape.image or ()).astype(float)
    return image.mean(axis=2) if image.ndim == 3 else image


def weights(ax: Axes, results: Results, n: int) -> None:
    found = list(models(results, n))
    for row, (variant, model) in zip(
        grid(ax, max(len(found), 1), UNITS_SHOWN), found, strict=False
    ):
        row[0].set_ylabel(title(variant), rotation=0, ha="right", va="center")
        for cell, unit in zip(row, model["w0"].T, strict=False):
            reach = np.abs(unit).max()
            cell.imshow(
                picture(unit, results), "RdBu_r", vmin=-reach, vmax=reach, interpolation="none"
            )


def weight_sizes(ax: Axes, results: Results, n: int) -> None:
    for variant, model in models(results, n):
        if variant in ("baseline", "l1", "l2"):
            sizes = np.abs(np.concatenate([w.ravel() for k, w in model.items() if k[0] == "w"]))
            shares = np.linspace(0, 100, 401)
            ax.plot(
                np.percentile(sizes, shares),
                shares,
                color=style.colour(variant),
                label=title(variant),
            )
    ax.set_xlim(1e-6, 30)
    style.logarithmic(ax, "x")
    ax.set(xlabel="size of a weight, |w|", ylabel="weights at or below (%)")
    style.legend(ax)


def rows_and_predictions(results: Results) -> tuple[Rows, Any]:
    test = Rows.load(results.layout.held_out("test"))
    predicted = results.best_model.get("test_predictions", np.empty(0, int))
    return test.first(len(predicted)), predicted


def mistakes(ax: Axes, results: Results) -> None:
    test, predicted = rows_and_predictions(results)
    names = [shortened(name, 11) for name in results.facts["classes"]]
    gap = " " if max(map(len, names)) < 4 else "\n"
    wrong = np.flatnonzero(predicted != test.y)
    for cell, row in zip(grid(ax, *MISTAKE_GRID).flat, wrong, strict=False):
        cell.imshow(picture(test.x[row], results), "gray_r", interpolation="none")
        cell.set_title(f"{names[test.y[row]]}{gap}→ {names[predicted[row]]}", fontsize=8)


def confusion(ax: Axes, results: Results) -> None:
    (_, labels), predicted = rows_and_predictions(results)
    classes = results.facts["classes"]
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (labels, predicted), 1)
    errors = counts.sum(axis=1) - counts.diagonal()
    shown = np.sort(np.argsort(-errors, kind="stable")[:MOST_CLASSES_SHOWN])
    shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))[np.ix_(shown, shown)]
    names = [shortened(classes[i], 16) for i in shown]
    size = min(9, 85 / len(shown))
    ax.figure.set_size_inches(5.0, 4.4)  # type: ignore[union-attr]
    numbers = {"annot": counts[np.ix_(shown, shown)] if len(shown) <= 15 else False, "fmt": "d"}
    ticks = {"xticklabels": names, "yticklabels": names, "annot_kws": {"size": size}}
    sns.heatmap(
        np.sqrt(shares), vmin=0, vmax=1, cmap="Blues", cbar=False, ax=ax, **numbers, **ticks
    )
    ax.tick_params(
        "x", labelrotation=90 if sum(map(len, names)) > 40 else 0, labelsize=max(size, 7)
    )
    ax.tick_params("y", labelrotation=0, labelsize=max(size, 7))
    ax.set(xlabel="predicted class", ylabel="true class")
