"""Axes that keep a record of what is drawn on them, for the figure's CSV file and its footnote."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from overfitlab.core.messages import plural
from overfitlab.core.tables import records, write_csv
from overfitlab.report import phrases
from overfitlab.report.figures import style
from overfitlab.stats.choice import MANY, band_edges

PIXELS = 1600  # the width of a PNG
FOOTNOTE_SIZE, FOOTNOTE_WIDTH = 6.5, 104  # points, and characters


def repeats(rows: pd.DataFrame) -> tuple[int, str]:
    """How many runs there are of each kind, and what tells them apart."""
    runs = rows[["seed", "fold"]].drop_duplicates()
    if not runs["fold"].any():
        return len(runs), "seed"
    return len(runs), "fold" if runs["fold"].is_unique else "run"


class Canvas:
    def __init__(self, title: str) -> None:
        self.title, self.figure = title, Figure(layout="constrained")
        self.ax = self.figure.add_subplot()
        self.drawn: list[pd.DataFrame] = []
        self.notes: list[str] = []

    def record(self, series: str, **columns: Any) -> None:
        values = {k: list(v) if pd.api.types.is_list_like(v) else v for k, v in columns.items()}
        is_one = not any(isinstance(column, list) for column in values.values())
        self.drawn.append(pd.DataFrame({"series": series} | values, index=[0] if is_one else None))

    def note(self, text: str) -> None:
        if text and text not in self.notes:
            self.notes.append(text)

    def note_settings(self, runs: pd.DataFrame, remark: str = "") -> None:
        """Of networks, or of polynomials."""
        if "degree" in runs:
            rows, degrees, penalties = map(
                phrases.choice_of, runs[["n_train", "degree", "penalty"]].T.values
            )
            self.note(f"Settings: {rows} training rows; degree {degrees}; λ = {penalties}.")
        elif len(runs):
            self.note(phrases.footnote(records(runs)))
        self.note(remark)

    def note_mean(self, rows: pd.DataFrame) -> None:
        count, noun = repeats(rows)
        self.note(f"A line is the mean of {count} {noun}s." if count > 1 else "A line is one seed.")

    def line(self, series: str, x: Any, y: Any, at: Any = None, **look: Any) -> None:
        """`at` gives the places along the axis, where they are not x itself."""
        look.setdefault("label", series)
        self.ax.plot(x if at is None else at, y, **look)
        self.record(series, x=x, y=y)

    def band(
        self, series: str, rows: pd.DataFrame, x: str, y: str, at: Any = None, **look: Any
    ) -> None:
        """Of the seeds at each x. One seed has none. With a `label`, their mean is drawn too."""
        seeds, noun = repeats(rows)
        by_x = rows.dropna(subset=y).groupby(x)[y]  # seaborn would take each x by itself, slowly
        means = by_x.mean()
        places = means.index if at is None else means.index.map(at)
        look |= {"visible": "label" in look, "markeredgecolor": "auto", "estimator": None}
        sns.lineplot(x=places.values, y=means.values, legend=False, ax=self.ax, **look)
        if look["visible"]:
            self.record(series, x=means.index, y=means)
            self.note_mean(rows)
        if seeds > 1 and len(means):
            edges = by_x.quantile(list(band_edges(seeds))).unstack()
            self.fill(series, edges, seeds, noun, look["color"], places)

    def fill(
        self, series: str, edges: pd.DataFrame, count: int, noun: str, colour: str, at: Any = None
    ) -> None:
        """A band of `count` runs, from a table of its lower and upper edge at each x."""
        low, high = edges.to_numpy().T
        self.ax.fill_between(
            edges.index if at is None else at, low, high, color=colour, **style.BAND
        )
        self.record(f"{series}, band", x=edges.index, low=low, high=high)
        if count >= MANY:
            self.note(f"A band is where 90% of runs fall, going by our {plural(count, noun)}.")
        else:
            self.note(f"A band runs from the lowest to the highest of our {plural(count, noun)}.")

    def lesson(
        self, text: str, x: float, y: float, offset: tuple[float, float], value: Any = None
    ) -> None:
        """Words beside a point. `value` is the number that they state, if that is not y."""
        side = "center" if not offset[0] else "left" if offset[0] > 0 else "right"
        arrow = style.POINTER if max(map(abs, offset)) > 14 else None
        place: dict[str, Any] = {"textcoords": "offset points", "ha": side, "va": "center"}
        self.ax.annotate(text, (x, y), offset, arrowprops=arrow, **place, **style.LESSON)
        self.record(" ".join(text.split()), x=x, y=y if value is None else value)

    def heading(self, text: str, side: str) -> None:
        """Words in a top corner."""
        x = 0.02 if side == "left" else 0.98
        self.ax.text(x, 0.96, text, transform=self.ax.transAxes, va="top", ha=side, **style.LESSON)

    def zoom(self, values: Iterable[float]) -> None:
        """Show these values, and let the steep start of a curve run off the axes."""
        series = pd.Series(list(values), dtype=float).dropna()
        if len(series):
            margin = 0.12 * (series.max() - series.min()) or 0.5
            self.ax.set_ylim(max(0, series.min() - margin), series.max() + margin)

    def save(self, stem: Path) -> None:
        figure, footnote = self.figure, " ".join(self.notes)
        figure.suptitle(style.shortened(self.title, 52), fontweight="bold", fontsize=11)
        if self.ax in figure.axes and (labels := self.ax.get_legend_handles_labels()[1]):
            columns = min(len(labels), max(1, 52 // (max(map(len, labels)) + 6)))
            figure.legend(loc="outside lower center", ncols=columns, columnspacing=1.2)
        figure.set_dpi(PIXELS / figure.get_figwidth())
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)  # or each file would be drawn twice, once for the layout
        about = {"Date": None, "Title": self.title, "Description": footnote}
        figure.savefig(f"{stem}.svg", dpi=100, metadata=about)
        # The page sets the footnote as text. On a slide, it goes below the figure.
        for legend in figure.legends:  # or it would follow the lower edge down
            legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
        lines, (width, height) = textwrap.wrap(footnote, FOOTNOTE_WIDTH), figure.get_size_inches()
        figure.text(0.02, 0, "\n".join(lines), va="top", size=FOOTNOTE_SIZE, color=style.GREY)
        whole = Bbox([[0, -(len(lines) + 0.6) * 1.25 * FOOTNOTE_SIZE / 72], [width, height]])
        quickly = {"compress_level": 2}
        figure.savefig(f"{stem}.png", dpi=figure.dpi, bbox_inches=whole, pil_kwargs=quickly)
        table = pd.concat(self.drawn) if self.drawn else pd.DataFrame(columns=["series"])
        write_csv(table, Path(f"{stem}.csv"))
