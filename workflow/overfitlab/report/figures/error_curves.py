"""Validation curves and learning curves, for networks and polynomials alike."""

from typing import Any

import pandas as pd

from overfitlab.core.messages import plural
from overfitlab.core.tables import where
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas, repeats
from overfitlab.report.words import brief
from overfitlab.runs.evidence import Evidence
from overfitlab.stats import metrics
from overfitlab.stats.choice import with_errors
from overfitlab.studies import capacity
from overfitlab.studies.charts import SWEEP_NAMES
from overfitlab.studies.declare import Data

SPLITS = ("train", "validation")
# Left and right of the choice. More units or terms make a model more flexible; the others less.
SIDES = dict.fromkeys(("width", "degree"), ("underfitting", "overfitting"))
SIDES |= dict.fromkeys(("l1", "l2", "lambda", "dropout"), ("overfitting", "underfitting"))


def label_errors(canvas: Canvas, data: Data, fits: pd.DataFrame, best_error: float) -> None:
    ax, is_network = canvas.ax, "balanced" in fits
    if is_network:
        ax.set_ylabel("balanced error (%)" if fits["balanced"].any() else "error (% of rows)")
    else:
        ax.set_ylabel("RMSE" if data == "amounts" else "error, ½ mean (h − y)²")
    if not is_network and 0 < 10 * ax.dataLim.ymin < ax.dataLim.ymax:
        # An exact fit has a training error of 1e-20 or so, which would flatten all the rest.
        ax.set_ylim(max(ax.dataLim.ymin, best_error / 100) / 1.3, ax.dataLim.ymax * 2)
        style.logarithmic(ax, "y")
    else:
        low, high = ax.get_ylim()
        ax.set_ylim(low, high + 0.12 * (high - low))  # room for the lesson


def in_rmse(table: pd.DataFrame, data: Data) -> pd.DataFrame:
    """A user's polynomials are shown in the target's own units."""
    if data != "amounts":
        return table
    errors = table.filter(regex="_error|^reference$").astype(float)
    return table.assign(**metrics.score("rmse", errors))


def validation_curve(
    canvas: Canvas, evidence: Evidence, data: Data, sweep: str, n: int | None
) -> None:
    """Networks are averaged over the folds. Polynomials differ in degree, so fold 0 is shown."""
    if n:
        choices = evidence.table("choices", sweep=sweep, n_train=n)
        fits = runs = with_errors(evidence.table("runs", sweep=sweep, n_train=n))
        canvas.note_settings(runs)
        canvas.note_mean(runs)
    else:
        fits = evidence.table("polynomial")
        choices = in_rmse(evidence.table("selection", sweep=sweep, fold=0), data)
        canvas.note_settings(where(fits, sweep=sweep, fold=0))
        canvas.note("The lines are from one split of the rows.")
    how = {f"{split}_error": "mean" for split in SPLITS} | {"chosen": "any", "diverged": "any"}
    table, ax = choices.groupby("value", as_index=False).agg(how), canvas.ax
    places = dict(zip(table["value"], table.index, strict=True))
    colour = style.colour("l2" if sweep == "lambda" else sweep)
    for split in SPLITS:
        name, errors = style.SPLIT_NAMES[split], table[f"{split}_error"].mask(table["diverged"])
        look = {"linestyle": style.DASHES[split], "color": colour, "marker": "."}
        canvas.line(name, table["value"], errors, at=table.index, **look)
        if n:
            canvas.band(name, runs, "value", f"{split}_error", at=places, color=colour)
    chosen = where(table, chosen=True)
    canvas.line("chosen", chosen["value"], chosen["validation_error"], chosen.index, **style.CHOSEN)
    for place in [chosen.index.to_series().median()] if sweep in SIDES and len(chosen) else ():
        ax.axvline(place, color=style.GREY, linewidth=0.6, linestyle=":")
        left, right = SIDES[sweep]
        if place > 0:
            canvas.heading(f"← towards {left}", "left")
        if place < len(table) - 1:
            canvas.heading(f"towards {right} →", "right")
    for place in where(table, diverged=True).index:
        ax.text(
            place, 0.04, "diverged", rotation=90, ha="center", transform=ax.get_xaxis_transform()
        )
    rotation = 90 if len(table) > 14 else 45 if len(table) > 10 else 0
    ax.set_xticks(table.index, [f"{value:g}" for value in table["value"]], rotation=rotation)
    ax.set(xlabel=SWEEP_NAMES[sweep], xlim=(-0.5, len(table) - 0.5))
    label_errors(canvas, data, fits, table["validation_error"].min())


def learning_curve(canvas: Canvas, evidence: Evidence, data: Data, study: str, model: str) -> None:
    table = evidence.table("learning_curves", study=study, variant=model).set_index("n_train")
    is_network, colour, count = study != "polynomial", style.colour(model), table["seeds"].max()
    fits = evidence.table("runs" if is_network else "polynomial")
    table, own = in_rmse(table, data), where(fits, variant=model)
    canvas.note_settings(own)
    noun = repeats(own)[1] if is_network or data == "amounts" else "draw"
    of = plural(count, noun)
    canvas.note(f"A line is the median of {of}." if count > 1 else f"A line is {of}.")
    for split in SPLITS:
        name, error = style.SPLIT_NAMES[split], f"{split}_error"
        look = {"linestyle": style.DASHES[split], "color": colour, "marker": "."}
        canvas.line(name, table.index, table[error], **look)
        if count > 1:
            edges = table[[f"{error}_low", f"{error}_high"]].dropna()
            canvas.fill(name, edges, count, noun, colour)
    ends = [table.index[0], table.index[-1]]
    diagnosis = evidence.table("diagnosis", study=study, variant=model, n_train=ends[1])
    for last in in_rmse(diagnosis, data).itertuples():
        level = {"color": "black", "linestyle": ":", "linewidth": 1}
        canvas.line("reference level", ends, [last.reference] * 2, **level)
        if data == "mnist":  # a user's page has one diagnosis, that of the chosen model
            enlarge_right_end(canvas, last, colour)
    style.logarithmic(canvas.ax, "x")
    canvas.ax.set_xlabel("training rows")
    label_errors(canvas, data, fits, table["validation_error"].min())


def enlarge_right_end(canvas: Canvas, last: Any, colour: str) -> None:
    """The three errors that the diagnosis compares, which the curve may draw close together."""
    errors = {"reference": last.reference, "training": last.train_error}
    errors["validation"] = last.validation_error
    columns = canvas.figure.add_gridspec(1, 2, width_ratios=(5, 2))
    canvas.ax.set_subplotspec(columns[0])
    side = canvas.figure.add_subplot(columns[1])
    bars = side.bar(range(3), list(errors.values()), color=["white", "white", colour])
    side.set(yticks=[], ylim=(0, 1.15 * max(errors.values())))
    bars[1].set(hatch="////", hatchcolor=colour)
    for bar in bars:
        bar.set(edgecolor=colour if bar is not bars[0] else "black", linewidth=0.8)
    side.bar_label(bars, list(map(brief, errors.values())), fontsize=7.5, padding=2)
    side.set_title(f"at {last.n_train:,} rows:\n{last.diagnosis}", fontsize=9, fontweight="bold")
    side.set_xticks(range(3), list(errors), rotation=45, rotation_mode="xtick")
    side.grid(visible=False)
    canvas.record(f"at the right end: {last.diagnosis}", x=last.n_train, y=errors.values())
    canvas.note("The bars enlarge the right end, on a scale of their own.")


def by_width(canvas: Canvas, evidence: Evidence, labels: str) -> None:
    runs = with_errors(evidence.table("runs", label_noise=capacity.NOISE[labels]))
    canvas.note_settings(runs)
    for has_l2, own in runs.groupby(runs["l2"] > 0):
        for split in "train", "test":
            name = f"{'L2' if has_l2 else 'no penalty'}, {style.SPLIT_NAMES[split]}"
            look = {"linestyle": style.DASHES[split], "color": style.BLUE if has_l2 else style.GREY}
            canvas.band(name, own, "value", f"{split}_error", label=name, marker=".", **look)
    canvas.ax.set(xscale="log", xlabel="hidden units", ylabel="error (% of rows)")
    canvas.ax.minorticks_off()
    canvas.ax.set_xticks(capacity.WIDTHS, map(str, capacity.WIDTHS))
