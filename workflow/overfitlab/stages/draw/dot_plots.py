"""The chapter's side experiments, with a dot for each seed."""

import numpy as np
from matplotlib.axes import Axes

from overfitlab.stages.draw import style
from overfitlab.stages.draw.book_figures import published
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.variants import title

LABELS = {
    "cross-entropy-100": "cross-entropy,\n100 units",
    "quadratic-100": "quadratic,\n100 units",
    "cross-entropy": "cross-entropy\n(baseline)",
    "l2-100": "usual rate",
    "l2-100-slow": "η = 0.1,\ntwice the epochs",
    "l2-unscaled": "L2, λ as on\nthe small subset",
    "l2-scaled": "L2, λ scaled\nwith n",
    "l2-with-biases": "L2 on the\nbiases too",
    "ensemble": "average\nof five",
    "width-100": "100 units",
    "dropout-100": "100 units,\ndropout",
}
AXES = {"sensitivity": "distance moved by the output"}
CLAIMS = {"quadratic": "quadratic-30", "cross-entropy": "cross-entropy-30"}


def by_seed(ax: Axes, evidence: Evidence, n: int, column: str, variants: tuple[str, ...]) -> None:
    for x, variant in enumerate(variants):
        runs = evidence.table("runs", study="chapter", variant=variant, n_train=n)
        values = runs[column]
        spread = np.linspace(-0.18, 0.18, len(values) + 2)[1:-1]
        colour, first = style.colour(variant), x == 0
        ax.plot(x + spread, values, "o", color=colour, alpha=0.7, label="one seed" * first)
        ax.plot([x - 0.25, x + 0.25], [values.mean()] * 2, color=colour, label="mean" * first)
        if column.startswith("peak") and runs["chapter_settings"].all():
            value = published(CLAIMS.get(variant, variant))
            ax.plot([x + 0.33], value, label="published" * first, **style.PUBLISHED)
    ax.set_xticks(range(len(variants)), [LABELS.get(v, title(v)) for v in variants])
    ylabel = AXES.get(column, f"{column.replace('_', ' ')} (%)")
    ax.set(xlim=(-0.5, len(variants) - 0.5), ylabel=ylabel)
    ax.grid(axis="x", visible=False)
    style.legend(ax)


def widths(ax: Axes, evidence: Evidence, n: int) -> None:
    runs = evidence.table("runs", study="chapter", n_train=n).dropna(subset="value")
    for split in "train", "test":
        line = {"linestyle": style.DASHES[split], "marker": ".", "label": style.SPLIT_NAMES[split]}
        style.mean_and_band(ax, runs, "value", f"{split}_accuracy", style.colour("width"), **line)
    style.logarithmic(ax, "x")
    ax.set(xlabel="hidden units", ylabel="accuracy (%)")
    style.legend(ax)
