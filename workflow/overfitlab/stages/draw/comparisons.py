"""The ways to train, side by side."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.variants import title


def by_epoch(
    ax: Axes, evidence: Evidence, study: str, variants: list[str], n: int, measure: str
) -> None:
    epochs = evidence.table("epochs", study=study, n_train=n, split="test")
    runs = evidence.table("runs", study=study, n_train=n, diverged=False)
    shown, colours = [], style.colours(study, evidence.table("runs")["variant"])
    for variant in variants:
        own, colour = where(runs, variant=variant), colours[variant]
        if (
            study == "variants" and own["patience"].notna().any()
        ):  # its curve is the baseline's, cut short
            points = own["best_epoch"], own[f"test_{measure}"]
            ax.plot(*points, "o", color=colour, markersize=4, label=title(variant), zorder=4)
            shown += list(points[1])
        elif len(own):
            rows = where(epochs, variant=variant)
            style.mean_and_band(ax, rows, "epoch", measure, colour, label=title(variant))
            means = rows.groupby("epoch")[measure].mean()
            shown += list(means.iloc[len(means) // 20 :])
    style.zoom(ax, shown)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    unit = "accuracy (%)" if measure == "accuracy" else "cost, without the penalty"
    ax.set(xlabel="epoch", ylabel=f"test {unit}")
    style.legend(ax)


def gains(ax: Axes, evidence: Evidence, study: str) -> None:
    table = evidence.table("comparisons", study=study, diverged=False)
    labels: list[str] = []
    colours = style.colours(study, evidence.table("comparisons")["variant"])
    for n, methods in table[table["variant"] != "baseline"].groupby("n_train"):
        labels.append(f"{n:,} rows")
        for row in methods.itertuples():
            colour, y = colours[row.variant], len(labels)
            labels.append(title(row.variant) + ("" if pd.isna(row.setting) else f", {row.setting}"))
            ax.plot([row.gain_low, row.gain_high], [y, y], color=colour, linewidth=2)
            ax.plot(row.gain, y, "o", color=colour)
            ax.annotate(
                f"{row.gain:+.2f}", (1.02, y), xycoords=("axes fraction", "data"), va="center"
            )
    ax.axvline(0, color=style.GREY, linewidth=1)
    ax.set_yticks(range(len(labels)), labels)
    for label in ax.get_yticklabels():
        label.set_fontweight("bold" if label.get_text().endswith(" rows") else "normal")
    ax.set(ylim=(max(len(labels), 1) - 0.5, -0.5), xlabel="gain in test accuracy (points)")
    ax.grid(axis="y", visible=False)
