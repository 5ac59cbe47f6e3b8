"""One look for all figures."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import seaborn as sns
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

PALETTE = "colorblind"
BLUE, ORANGE, GREEN, RED, PINK, *_, SKY = sns.color_palette(PALETTE).as_hex()
GREY = "#4d4d4d"
COLOURS = {"l1": ORANGE, "l2": BLUE, "dropout": GREEN, "early": PINK, "width": RED, "narrow": RED}
COLOURS |= {"patience": PINK, "combined": "black", "shifted": GREEN, "ensemble": SKY}
COLOURS |= {"affine": ORANGE, "elastic": BLUE, "input": PINK, "rotated": ORANGE, "halving": BLUE}
COLOURS |= {"softmax": SKY, "tanh": ORANGE, "relu": RED, "momentum": BLUE, "long": ORANGE}
BAND: dict[str, Any] = {"alpha": 0.18, "linewidth": 0}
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
CHOSEN: dict[str, Any] = {"marker": "*", "color": "black", "markersize": 12, "linestyle": "none"}
POINTER: dict[str, Any] = {"arrowstyle": "->", "color": "black", "linewidth": 0.9}
LESSON: dict[str, Any] = {
    "fontsize": 9,
    "fontweight": "bold",
    "bbox": {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 1},
}
WIDE_COVERAGE_FONTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Hiragino Sans")


def apply() -> None:
    installed = set(font_manager.fontManager.get_font_names())
    fallbacks = [font for font in WIDE_COVERAGE_FONTS if font in installed]
    rc = {
        "figure.figsize": (5.0, 3.7),
        "font.family": ["DejaVu Sans", *fallbacks, "sans-serif"],
        "svg.fonttype": "none",  # text stays text, so a browser finds a font for any script
        "svg.hashsalt": "overfitlab",
        "text.parse_math": False,  # a class may be called $a_b$
        "text.hinting": "no_hinting",  # which is slow, and of use only to letters of a few pixels
        "legend.frameon": False,
        "grid.color": "#e6e6e6",
        "lines.linewidth": 1.5,
    }
    sns.set_theme("paper", "whitegrid", PALETTE, font_scale=1.1, rc=rc)


def colour(variant: str) -> str:
    return next((COLOURS[word] for word in variant.split("-") if word in COLOURS), GREY)


def colours(study: str, variants: Iterable[str]) -> dict[str, str]:
    """A user's names say nothing of the method, so their experiments take the colours in turn."""
    names = sorted(set(variants) - {"baseline"})
    palette = cycle((BLUE, ORANGE, GREEN, PINK, RED, SKY))
    own = {name: next(palette) if study == "experiments" else colour(name) for name in names}
    return own | {"baseline": GREY}


def shortened(name: str, length: int) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)  # SVG forbids the others
    if len(name) <= length:
        return printable
    return f"{printable[: length // 2]}…{printable[1 - length // 2 :]}"


def beside_row(ax: Axes, row: int, text: str) -> None:
    ax.annotate(text, (1.02, row), xycoords=("axes fraction", "data"), va="center")


def logarithmic(ax: Axes, which: str) -> None:
    axis = getattr(ax, f"{which}axis")
    ax.set(**{f"{which}scale": "log"})
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:,.0f}" if 1 <= v < 1e7 else f"{v:g}"))
    axis.set_minor_formatter(NullFormatter())
