"""The figures of the study `models`."""

import pandas as pd
from matplotlib.ticker import MaxNLocator

from overfitlab.core.schema import VIEWS
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas
from overfitlab.report.figures.dot_plots import dot_and_bar, name_rows
from overfitlab.report.words import METRICS, brief, in_metric, method_title
from overfitlab.runs.evidence import Evidence

MOST_COLUMNS = 8


def axis_of(evidence: Evidence) -> str:
    metric = evidence.facts.shape.metric
    return METRICS[metric] + (" (%)" if "accuracy" in metric else "")


def note_split(canvas: Canvas, evidence: Evidence, remark: str) -> None:
    folds = evidence.facts.shape.folds
    canvas.note(f"Settings: {f'{folds} folds' if folds > 1 else 'one split'}. {remark}")


def estimates(canvas: Canvas, evidence: Evidence) -> None:
    table, ax = evidence.table("headline"), canvas.ax
    note_split(canvas, evidence, "A bar is the 95% interval.")
    for row in table.itertuples():
        colour = style.BLUE if row.Index == 0 or row.method in VIEWS else style.GREY
        dot_and_bar(ax, row.Index, row.estimate, row.low, row.high, colour)
        style.beside_row(ax, row.Index, in_metric(row.estimate, row.metric))
        canvas.record(method_title(row.method), x=row.estimate, low=row.low, high=row.high)
    names = (style.shortened(method_title(method), 32) for method in table["method"])
    name_rows(canvas, names, axis_of(evidence))
    canvas.figure.set_figheight(1.1 + 0.34 * len(table))
    ax.xaxis.set_major_locator(MaxNLocator(5))


def both_lines(canvas: Canvas, curve: pd.DataFrame, x: pd.Series, at: pd.Series, held: str) -> None:
    for name, column, dashes in ("training", "training", "--"), (held, "held_out", "-"):
        canvas.line(name, x, curve[column], at, color=style.BLUE, linestyle=dashes, marker=".")


def by_rows(canvas: Canvas, evidence: Evidence, method: str) -> None:
    curve, ax = evidence.table("model_curves", method=method, sweep="rows"), canvas.ax
    rows = curve["value"].astype(int)
    note_split(canvas, evidence, "Settings are as chosen. The band is the 95% interval.")
    both_lines(canvas, curve, rows, rows, "test")
    if len(curve):
        ax.fill_between(rows, curve["low"], curve["high"], color=style.BLUE, **style.BAND)
        canvas.record("test, band", x=rows, low=curve["low"], high=curve["high"])
        ax.set_xscale("log")
        ax.minorticks_off()
        ax.set_xticks(rows, [f"{count:,}" for count in rows])
    ax.set(xlabel="rows learned from", ylabel=axis_of(evidence))


def by_setting(canvas: Canvas, evidence: Evidence, method: str, key: str) -> None:
    curve = evidence.table("model_curves", method=method, sweep=key).reset_index(drop=True)
    note_split(canvas, evidence, "Values are at equal distances, and other keys at their best.")
    both_lines(canvas, curve, curve["value"], curve.index, "validation")
    best = curve[curve["chosen"].eq(True)]
    canvas.line("best", best["value"], best["held_out"], best.index, **style.CHOSEN)
    labels = [style.shortened(str(value), 14) for value in curve["value"]]
    canvas.ax.set_xticks(curve.index, labels, rotation=90 if sum(map(len, labels)) > 36 else 0)
    canvas.ax.set(xlabel=style.shortened(key, 50), ylabel=axis_of(evidence))


def importance(canvas: Canvas, evidence: Evidence) -> None:
    columns, ax = list(evidence.outcome.importance.items())[:MOST_COLUMNS], canvas.ax
    note_split(canvas, evidence, "On validation rows. A bar is the 95% interval.")
    for row, (name, (value, low, high)) in enumerate(columns):
        dot_and_bar(ax, row, value, low, high, style.BLUE)
        style.beside_row(ax, row, brief(value))
        canvas.record(name, x=value, low=low, high=high)
    ax.axvline(0, color=style.GREY, linewidth=1)
    metric = evidence.facts.shape.metric
    unit = " (points)" if "accuracy" in metric else ""
    label = "rise in the RMSE" if metric == "rmse" else f"fall in {METRICS[metric]}{unit}"
    name_rows(canvas, (style.shortened(name, 32) for name, _ in columns), label)
    canvas.figure.set_figheight(1.2 + 0.32 * max(len(columns), 3))
    ax.xaxis.set_major_locator(MaxNLocator(5))


def calibration(canvas: Canvas, evidence: Evidence) -> None:
    bins, ax, classes = evidence.table("calibration"), canvas.ax, evidence.table("classes")
    note_split(canvas, evidence, "A dot is a bin of test rows, with its 95% interval.")
    top = min(100, 1.05 * bins[["predicted", "high"]].to_numpy().max())
    canvas.line("perfect", [0, top], [0, top], linestyle=":", color="black")
    canvas.line("test rows", bins["predicted"], bins["observed"], color=style.BLUE, marker="o")
    ax.vlines(bins["predicted"], bins["low"], bins["high"], color=style.BLUE, alpha=0.4)
    canvas.record("test rows, interval", x=bins["predicted"], low=bins["low"], high=bins["high"])
    rarer = style.shortened(evidence.facts.classes[classes["rows"].argmin()], 24)
    named = f"“{rarer}”" if len(classes) == 2 else "the likeliest class"
    ax.set(xlabel=f"probability given to {named} (%)", ylabel="rows that have that class (%)")


def against_truth(canvas: Canvas, evidence: Evidence) -> None:
    rows = evidence.table("predictions")
    step = 1 + len(rows) // 10_000
    note_split(canvas, evidence, f"One row in {step} is drawn." if step > 1 else "A dot is a row.")
    look = {"marker": ".", "linestyle": "none", "alpha": 0.6, "rasterized": len(rows) > 2000}
    x, y = rows["label"][::step], rows["predicted"][::step]
    canvas.line("test rows", x, y, color=style.BLUE, **look)
    ends = [x.min(), x.max()]
    canvas.line("a perfect prediction", ends, ends, linestyle=":", color="black")
    canvas.ax.locator_params(nbins=5)
    canvas.ax.set(xlabel="true value", ylabel="predicted value")
