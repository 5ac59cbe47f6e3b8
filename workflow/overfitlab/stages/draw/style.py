"""One look for all figures."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import pandas as pd
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from overfitlab.core.choice import BAND

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
GREY, ORANGE, BLUE, GREEN = "#4d4d4d", "#E69F00", "#0072B2", "#009E73"
PINK, RED, SKY = "#CC79A7", "#D55E00", "#56B4E9"
COLOURS = {"l1": ORANGE, "l2": BLUE, "dropout": GREEN, "early": PINK, "width": RED, "narrow": RED}
DASHES = {"train": "--", "validation": "-", "test": "-"}
SPLIT_NAMES = {"train": "training", "validation": "validation", "test": "test"}
PUBLISHED: dict[str, Any] = {
    "marker": "D",
    "markerfacecolor": "none",
    "markeredgecolor": "black",
    "markeredgewidth": 1.3,
    "markersize": 8,
    "linestyle": "none",
    "zorder": 5,
}
WIDE_COVERAGE_FONTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Hiragino Sans")


def apply() -> None:
    installed = set(font_manager.fontManager.get_font_names())
    fallbacks = [font for font in WIDE_COVERAGE_FONTS if font in installed]
    rc = {
        "figure.figsize": (5.0, 3.4),
        "font.family": ["DejaVu Sans", *fallbacks, "sans-serif"],
        "svg.fonttype": "none",  # text stays text, so a browser finds a font for any script
        "svg.hashsalt": "overfitlab",
        "text.parse_math": False,  # a class may be called $a_b$
        "legend.frameon": False,
        "grid.color": "#e6e6e6",
        "lines.linewidth": 1.5,
        "font.size": 9.7,
        "axes.labelsize": 10.5,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.edgecolor": "#cccccc",
        "xtick.bottom": False,
        "ytick.left": False,
        "lines.markersize": 4.8,
    }
    rcParams.update(rc)  # type: ignore[arg-type]


def colour(variant: str) -> str:
    return next((COLOURS[word] for word in variant.split("-") if word in COLOURS), GREY)


def colours(study: str, variants: Iterable[str]) -> dict[str, str]:
    """A user's names say nothing of the method, so their experiments take the colours in turn."""
    names = sorted(set(variants) - {"baseline"})
    palette = cycle((BLUE, ORANGE, GREEN, PINK, RED, SKY))
    own = {name: next(palette) if study == "experiments" else colour(name) for name in names}
    return own | {"baseline": GREY}


def band(ax: Axes, rows: pd.DataFrame, x: str, y: str, **style: Any) -> None:
    """Where the middle 90% of seeds lie. One seed has no band."""
    groups = rows.groupby(x)[y]
    if rows["seed"].nunique() > 1:
        low, high = (groups.quantile(share) for share in BAND)
        ax.fill_between(low.index, low, high, alpha=0.18, linewidth=0, **style)


def mean_and_band(ax: Axes, rows: pd.DataFrame, x: str, y: str, color: str, **style: Any) -> None:
    ax.plot(rows.groupby(x)[y].mean(), color=color, **style)
    band(ax, rows, x, y, color=color)


def zoom(ax: Axes, values: Iterable[float]) -> None:
    """Show these values, and let the steep start of a curve run off the axes."""
    series = pd.Series(list(values), dtype=float).dropna()
    if len(series):
        margin = 0.12 * (series.max() - series.min()) or 0.5
        ax.set_ylim(max(0, series.min() - margin), series.max() + margin)


def logarithmic(ax: Axes, which: str) -> None:
    axis = getattr(ax, f"{which}axis")
    ax.set(**{f"{which}scale": "log"})
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:,.0f}" if 1 <= v < 1e7 else f"{v:g}"))
    axis.set_minor_formatter(NullFormatter())


def legend(ax: Axes, columns: int = 3) -> None:
    """Above the axes, where it can hide nothing."""
    if ax.get_legend_handles_labels()[0]:
        place: dict[str, Any] = {"loc": "outside upper center", "columnspacing": 1.0}
        ax.figure.legend(ncols=columns, handlelength=2.3, **place)
