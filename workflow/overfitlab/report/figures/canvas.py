"""Axes that keep a record of what is drawn on them, for the figure's CSV file and its footnote."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from overfitlab.core.messages import plural
from overfitlab.core.tables import records, write_csv
from overfitlab.report.figures import style
from overfitlab.report.phrases import choice_of, sentence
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
                choice_of, runs[["n_train", "degree", "penalty"]].T.values
            )
            self.note(f"Settings: {rows} training rows; degree {degrees}; λ = {penalties}.")
        elif len(runs):
            are_users = (runs["study"] == "experiments").all()
            whose = ", each for the runs that have it" if are_users else ""
            self.note(f"Settings{whose}: {sentence(records(runs))}.")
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
        low, high = band_edges(seeds)
        look = {"errorbar": ("pi", 100 * (high - low)) if seeds > 1 else None} | look
        look |= {"visible": "label" in look, "err_kws": style.BAND, "markeredgecolor": "auto"}
        places = rows[x] if at is None else rows[x].map(at)
        sns.lineplot(x=places.values, y=rows[y].values, legend=False, ax=self.ax, **look)
        shown = np.unique(rows.dropna(subset=y)[x])
        if look["visible"]:
            self.record(series, x=shown, y=self.ax.lines[-1].get_ydata())
            self.note_mean(rows)
        if look["errorbar"] and len(shown):
            self.record_band(series, shown, seeds, noun)

    def record_band(self, series: str, x: Any, count: int, noun: str) -> None:
        """The last one drawn."""
        outline = np.concatenate([path.vertices for path in self.ax.collections[-1].get_paths()])
        edges = pd.DataFrame(outline).groupby(0)[1]
        self.record(f"{series}, band", x=x, low=edges.min(), high=edges.max())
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
