"""Ways of training, side by side."""

import pandas as pd
from matplotlib.ticker import MaxNLocator

from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.canvas import Canvas
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.stages.draw.footnotes import settings_of
from overfitlab.studies.words import signed, title


def by_epoch(
    canvas: Canvas, evidence: Evidence, study: str, variants: list[str], n: int, measure: str
) -> None:
    epochs = evidence.table("epochs", study=study, n_train=n, split="test")
    runs = evidence.table("runs", study=study, n_train=n)
    canvas.note(settings_of(runs))
    shown, colours = [], style.colours(study, evidence.table("runs")["variant"])
    for number, variant in enumerate(variants):
        own, name = where(runs, variant=variant, diverged=False), title(variant, study)
        look = {"color": colours[variant], "linestyle": "-" if number < 7 else "--"}
        if len(own) < len(where(runs, variant=variant)):
            canvas.note(f"Runs of {name} that diverged are not drawn.")
        if own["patience"].notna().any():  # its runs end at different epochs, and have no mean
            dots = look | {"linestyle": "none", "marker": "o", "markersize": 4, "zorder": 4}
            canvas.line(name, own["best_epoch"], own[f"test_{measure}"], **dots)
            canvas.note("A dot is the epoch that one early-stopped run returns.")
            shown += list(own[f"test_{measure}"])
        elif len(own):
            rows = where(epochs, variant=variant)
            canvas.mean_and_band(name, rows, "epoch", measure, **look)
            means = rows.groupby("epoch")[measure].mean()
            shown += list(means.iloc[len(means) // 20 :])
    canvas.zoom(shown)
    canvas.figure.set_figheight(3.7 + 0.2 * (len(variants) // 3))
    canvas.ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    unit = "accuracy (%)" if measure == "accuracy" else "cost, without the penalty"
    canvas.ax.set(xlabel="epoch", ylabel=f"test {unit}")


def gains(canvas: Canvas, evidence: Evidence, study: str) -> None:
    table, ax = evidence.table("comparisons", study=study), canvas.ax
    runs = evidence.table("runs", study=study)
    canvas.note(settings_of(runs[runs["sweep"].isna()]))
    seeds = table["seeds"].max()
    canvas.note(
        f"A dot is the mean gain over the baseline with the same seed, for {seeds} seeds, and its "
        "bar the 95% interval of that mean."
        if seeds > 1
        else "A dot is the gain over the baseline on one seed, which gives no interval."
    )
    labels: list[str] = []
    colours, headings = style.colours(study, table["variant"]), []
    for n, methods in table[table["variant"] != "baseline"].groupby("n_train"):
        headings.append(len(labels))
        labels.append(f"trained on {n:,}")
        for row in methods.itertuples():
            name, y = title(row.variant, study), len(labels)
            is_plain = study != "selection" or row.variant == "combined" or pd.isna(row.setting)
            labels.append(name if is_plain else f"{name}, {row.setting}")
            style.beside_row(ax, y, "diverged" if row.diverged else signed(row.gain))
            if not row.diverged:
                ax.plot(
                    [row.gain_low, row.gain_high], [y, y], color=colours[row.variant], linewidth=2
                )
                ax.plot(row.gain, y, "o", color=colours[row.variant])
                canvas.record(name, n_train=n, x=row.gain, low=row.gain_low, high=row.gain_high)
    ax.axvline(0, color=style.GREY, linewidth=1)
    ax.set_yticks(range(len(labels)), [style.shortened(label, 28) for label in labels])
    for heading in headings:
        ax.get_yticklabels()[heading].set_fontweight("bold")
    ax.set(ylim=(max(len(labels), 1) - 0.5, -0.5), xlabel="gain in test accuracy (points)")
    ax.grid(axis="y", visible=False)
    canvas.figure.set_figheight(1.1 + 0.25 * max(len(labels), 3))
