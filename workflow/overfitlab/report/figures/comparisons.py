"""Ways of training, side by side."""

from typing import Any

import pandas as pd
from matplotlib.ticker import MaxNLocator

from overfitlab.core.schema import Intervals
from overfitlab.core.tables import where
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas, repeats
from overfitlab.report.figures.dot_plots import dot_and_bar
from overfitlab.report.words import signed, title
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.experiments import word


def by_epoch(
    canvas: Canvas,
    evidence: Evidence,
    study: str,
    variants: list[str],
    n: int,
    measure: str,
    split: str = "test",
) -> None:
    epochs = evidence.table("epochs", study=study, n_train=n, split=split)
    runs = evidence.table("runs", study=study, variant=list(variants), n_train=n)
    canvas.note_settings(runs)
    measure = "balanced_accuracy" if measure == "accuracy" and runs["balanced"].any() else measure
    shown, colours = [], style.colours(study, evidence.table("runs")["variant"])
    for number, variant in enumerate(variants):
        own, name = where(runs, variant=variant, diverged=False), title(variant, study)
        look: dict[str, Any] = {"color": colours[variant], "linestyle": "-" if number < 7 else "--"}
        if len(own) < len(where(runs, variant=variant)):
            canvas.note(f"Runs of {name} that diverged are not drawn.")
        returned = own[f"{split}_{measure}"]
        dots = look | {"linestyle": "none", "marker": "o", "markersize": 4, "zorder": 4}
        if own["patience"].notna().any():  # its runs end at different epochs, and have no mean
            canvas.line(name, own["best_epoch"], returned, **dots)
            canvas.note("A dot is the epoch that one early-stopped run returns.")
            shown += list(returned)
        elif len(own):
            rows = where(epochs, variant=variant)
            if own["epochs"].nunique() > 1:  # a mean of fewer and fewer runs would jump
                rows = rows[rows["epoch"] <= own["epochs"].min()]
                canvas.line(f"{name}, ends", own["epochs"], returned, label="", **dots)
                canvas.note("Where runs end at different epochs, a dot marks each one's end.")
                shown += list(returned)
            if rows["fold"].any():  # folds differ so much that their bands would hide every line
                look["errorbar"] = None
            canvas.band(name, rows, "epoch", measure, label=name, **look)
            means = rows.groupby("epoch")[measure].mean()
            shown += list(means.iloc[len(means) // 20 :])
    canvas.zoom(shown)
    canvas.figure.set_figheight(3.7 + 0.2 * (len(variants) // 3))
    canvas.ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    unit = "cost, without the penalty" if measure == "cost" else f"{measure.replace('_', ' ')} (%)"
    canvas.ax.set(xlabel="epoch", ylabel=f"{style.SPLIT_NAMES[split]} {unit}")


def against_key(
    canvas: Canvas, evidence: Evidence, key: str, values: dict[str, Any], n: int | None
) -> None:
    """An experiment's scores at each value of the key that it lists, beside its baseline's."""
    sizes = {"n_train": n} if n else {}
    runs = evidence.table("runs", variant=list(values), **sizes)
    methods = evidence.table("comparisons", **sizes).set_index(["variant", "n_train"])
    points = runs[["variant", "n_train"]].drop_duplicates().set_index("variant")["n_train"]
    given = dict(points) if key == "rows" else values
    are_numbers = all(type(value) in (int, float) for value in values.values()) or key == "rows"
    order = sorted(given, key=given.__getitem__) if are_numbers else list(given)
    own = methods.loc[[(variant, points[variant]) for variant in order]]
    baselines = methods.loc[list(zip(own["baseline"], points[order], strict=True))]
    labels, ax = [word(given[variant]) for variant in order], canvas.ax
    places = list(points[order]) if key == "rows" else list(range(len(order)))
    score = "balanced_accuracy" if runs["balanced"].any() else "accuracy"
    canvas.note_settings(evidence.table("runs", variant=[*values, *own["baseline"]], **sizes))
    canvas.note_mean(runs)
    runs = runs.assign(x=runs["variant"].map(dict(zip(order, places, strict=True))))
    for split in "train", "test":
        name, column = style.SPLIT_NAMES[split], f"{split}_{score}"
        look: dict[str, Any] = {"linestyle": style.DASHES[split], "marker": ".", "at": places}
        canvas.line(name, labels, own[column].mask(own["diverged"]), color=style.BLUE, **look)
        canvas.band(name, runs, "x", column, color=style.BLUE)
        if not own["is_baseline"].all():
            look |= {"color": style.GREY, "linewidth": 0.8, "marker": ""}
            canvas.line(f"baseline, {name}", labels, baselines[column], **look)
    if own["diverged"].any():
        canvas.note("A value at which a run diverged has no dot.")
    if key != "rows":
        canvas.note("The values are set at equal distances.")
    else:
        ax.set_xscale("log")
        ax.minorticks_off()
    ax.set_xticks(places, labels, rotation=90 if sum(map(len, labels)) > 36 else 0)
    ax.set(xlabel=key, ylabel=f"{score.replace('_', ' ')} (%)")


def gains(canvas: Canvas, evidence: Evidence, study: str, intervals: Intervals) -> None:
    table, ax = evidence.table("comparisons", study=study), canvas.ax
    runs = evidence.table("runs", study=study)
    canvas.note_settings(runs[runs["sweep"].isna()])
    seeds, noun = repeats(runs[runs["sweep"].isna()])
    bars = "With 95% confidence, every bar holds its true gain. They allow for the rows too."
    canvas.note(
        f"A dot is the mean gain over the baseline with the same seed, for {seeds} {noun}s. "
        + (bars if intervals == "rows" else "Its bar is the 95% interval of that mean.")
        if seeds > 1
        else "A dot is the gain over the baseline on one seed, which gives no interval."
    )
    labels: list[str] = []
    colours, headings = style.colours(study, table["variant"]), []
    for n, methods in table[table["variant"] != table["baseline"]].groupby("n_train"):
        headings.append(len(labels))
        labels.append(f"trained on {n:,}")
        for row in methods.itertuples():
            name, y = title(row.variant, study), len(labels)
            is_plain = study != "selection" or row.variant == "combined" or pd.isna(row.setting)
            labels.append(name if is_plain else f"{name}, {row.setting}")
            style.beside_row(ax, y, "diverged" if row.diverged else signed(row.gain))
            if not row.diverged:
                dot_and_bar(ax, y, row.gain, row.gain_low, row.gain_high, colours[row.variant])
                canvas.record(name, n_train=n, x=row.gain, low=row.gain_low, high=row.gain_high)
    ax.axvline(0, color=style.GREY, linewidth=1)
    ax.set_yticks(range(len(labels)), [style.shortened(label, 28) for label in labels])
    for heading in headings:
        ax.get_yticklabels()[heading].set_fontweight("bold")
    ax.set(
        ylim=(max(len(labels), 1) - 0.5, -0.5),
        xlabel=f"gain in {'balanced' if runs['balanced'].any() else 'test'} accuracy (points)",
    )
    ax.grid(axis="y", visible=False)
    canvas.figure.set_figheight(1.1 + 0.25 * max(len(labels), 3))
