"""Fitted curves, and the cost of choosing on the test set."""

from matplotlib.axes import Axes

from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.evidence import Evidence


def fits(ax: Axes, evidence: Evidence) -> None:
    points, grid = evidence.table("polynomial_points"), evidence.table("selection", sweep="lambda")
    train, truth = where(points, series="train"), where(points, series="truth")
    ax.plot(train["x"], train["y"], "o", color=style.GREY, markersize=3, label="training rows")
    ax.plot(truth["x"], truth["y"], ":", color="black", label="true curve")
    for series, value, colour, dashes in [
        ("smallest", grid["value"].min(), style.GREY, "-"),
        ("chosen", where(grid, chosen=True)["value"].item(), style.BLUE, "-"),
        ("largest", grid["value"].max(), style.SKY, "--"),
    ]:
        curve = where(points, series=series)
        ax.plot(curve["x"], curve["y"], dashes, color=colour, label=f"{series} λ, {value:g}")
    ax.set(xlabel="x", ylabel="y", ylim=(truth["y"].min() - 1, truth["y"].max() + 1))
    style.legend(ax)


def selection_bias(ax: Axes, evidence: Evidence) -> None:
    for split, colour in ("validation", style.GREY), ("test", style.SKY):
        rows = evidence.table("polynomial", variant=f"chosen-on-{split}")
        shares = rows["test_error"] / rows["fresh_error"]
        below = 100 * shares.rank(method="first").sort_values() / len(shares)
        ax.step(shares.sort_values(), below, color=colour, label=f"degree chosen on {split}")
    ax.axvline(1, color="black", linestyle=":", linewidth=1)
    ax.set(
        xlabel="test error ÷ error on fresh data", ylabel="repeats at or below (%)", xlim=(0, 2.5)
    )
    style.legend(ax)


def predictions(ax: Axes, evidence: Evidence) -> None:
    points = evidence.table("polynomial_points", series="test")
    ax.plot(
        points["x"], points["y"], ".", color=style.BLUE, alpha=0.6, rasterized=len(points) > 2000
    )
    ends = [points["x"].min(), points["x"].max()]
    ax.plot(ends, ends, ":", color="black", label="a perfect prediction")
    ax.set(xlabel="true value", ylabel="predicted value")
    style.legend(ax)
