"""Fitted polynomials, and the price of choosing on the test set."""

import numpy as np

from overfitlab.core.messages import plural
from overfitlab.core.tables import where
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas
from overfitlab.report.words import title
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.ten_points import BEYOND, X, Y

POINTS = {"marker": "o", "linestyle": "none", "color": "black", "markersize": 3.5, "zorder": 4}


def ten_points(canvas: Canvas, evidence: Evidence) -> None:
    canvas.note(
        "Settings: the chapter's ten points; the line y = 2x; the exact fit, with no penalty."
    )
    canvas.line("the ten points", list(map(float, X)), list(map(float, Y)), **POINTS)
    x = np.arange(0, 50 * BEYOND + 1) / 50
    models = evidence.table("ten_points").set_index("variant")
    for (variant, model), colour in zip(models.iterrows(), (style.BLUE, style.ORANGE), strict=True):
        y = np.polynomial.polynomial.polyval(x, model.filter(like="x^").astype(float))
        canvas.line(title(variant), x, y, color=colour)
    line, curve = models["value_at_6"]
    canvas.lesson(f"{line:,.0f} at x = {BEYOND}", BEYOND, line, (-8, -70))
    canvas.lesson(f"on its way to\n{curve:,.0f} at x = {BEYOND}", 4.95, 14.5, (-6, 0), curve)
    canvas.ax.set(xlabel="x", ylabel="y", ylim=(-1, 17))


def fits(canvas: Canvas, evidence: Evidence) -> None:
    points, grid = evidence.table("polynomial_points"), evidence.table("selection", sweep="lambda")
    canvas.note_settings(evidence.table("polynomial", sweep="lambda"))
    train, truth = where(points, series="train"), where(points, series="truth")
    canvas.line("training rows", train["x"], train["y"], **POINTS)
    canvas.line("true curve", truth["x"], truth["y"], linestyle=":", color="black")
    for series, value, colour in [
        ("smallest", grid["value"].min(), style.ORANGE),
        ("chosen", where(grid, chosen=True)["value"].item(), style.BLUE),
        ("largest", grid["value"].max(), style.GREEN),
    ]:
        curve = where(points, series=series)
        canvas.line(f"{series} λ, {value:g}", curve["x"], curve["y"], color=colour)
    canvas.ax.set(xlabel="x", ylabel="y", ylim=(truth["y"].min() - 1, truth["y"].max() + 1))


def selection_bias(canvas: Canvas, evidence: Evidence) -> None:
    for split, colour in ("validation", style.BLUE), ("test", style.ORANGE):
        rows = evidence.table("polynomial", variant=f"chosen-on-{split}")
        shares = (100 * rows["test_error"] / rows["fresh_error"]).sort_values()
        below = 100 * np.arange(1, len(shares) + 1) / len(shares)
        canvas.line(f"chosen on {split} rows", shares, below, color=colour, drawstyle="steps-post")
        offset = (-16, 14) if split == "test" else (26, -18)
        canvas.ax.plot(shares.median(), 50, "o", color=colour)
        canvas.lesson(f"median\n{shares.median():.0f}%", shares.median(), 50, offset)
    canvas.note_settings(evidence.table("polynomial", sweep="degree"))
    canvas.note(f"Each line counts through {plural(len(rows), 'draw')}.")
    canvas.ax.axvline(100, color="black", linestyle=":", linewidth=1)
    canvas.ax.set(xlabel="test error, in % of the error on fresh data", xlim=(0, 250))
    canvas.ax.set_ylabel("draws at or below (%)")
