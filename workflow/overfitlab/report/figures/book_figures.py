"""The chapter's own figures: the author's run, over the band of our seeds."""

import pandas as pd

from overfitlab.core.tables import where
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.claims import claim_named
from overfitlab.studies.replay import LEARNING_RATES, PLATEAU, authors_cost

HIS_SEED = "A line is the replay, with the author's seed."


def published(claim: str) -> list[float]:
    found = claim_named(claim)
    return [float(found.published)] if found and found.published else []


def published_peak(claim: str, curve: pd.Series) -> list[tuple[int, float]]:
    """At his epoch, which is the replay's unless the run is chaotic."""
    epoch = found.epoch if (found := claim_named(claim)) else None
    return [(epoch or curve.idxmax(), value) for value in published(claim)]


def by_epoch(
    canvas: Canvas, evidence: Evidence, variant: str, n: int, splits: list[str], measure: str
) -> None:
    has_rival = (variant, splits) == ("l2", ["test"])
    drawn = [variant, "baseline"] if has_rival else [variant]
    runs = evidence.table("runs", variant=drawn, n_train=n, chapter_settings=True)
    epochs = evidence.table("epochs", variant=variant, n_train=n, split=splits)
    epochs = epochs.assign(cost=authors_cost(epochs))
    seeds = list(where(runs, study="variants", variant=variant)["seed"])
    ours = where(epochs, study="variants", seed=seeds)
    his, colour = where(epochs, study="replay"), style.colour(variant)
    canvas.note_settings(runs, HIS_SEED)
    curves, marks = {s: where(his, split=s).set_index("epoch")[measure] for s in splits}, []
    for split, curve in curves.items():
        name, dashes = style.SPLIT_NAMES[split], style.DASHES[split] if splits[1:] else "-"
        canvas.line(name, curve.index, curve, linestyle=dashes, color=colour, linewidth=1.2)
        canvas.band(name, where(ours, split=split), "epoch", measure, color=colour)
        if measure == "accuracy":
            marks += published_peak(
                f"{variant}-{n}-{'peak' if split == 'test' else 'training'}", curve
            )
    if has_rival:
        plain = evidence.table(
            "epochs", study="replay", variant="baseline", n_train=n, split="test"
        )
        curve = plain.set_index("epoch")[measure]
        canvas.ax.lines[0].set_label("with L2")
        canvas.line("without L2", curve.index, curve, color=style.GREY, linewidth=1.2)
        canvas.lesson(f"peak of {curve.max():.2f}%", curve.idxmax(), curve.max(), (-25, -25))
        marks += published_peak(f"baseline-{n}-peak", curve)
    if marks:
        canvas.line("published peak", *zip(*marks, strict=True), **style.PUBLISHED)
    if (splits, measure) == (["train"], "cost"):
        style.logarithmic(canvas.ax, "y")  # or the cost would seem to stop falling
    else:
        first = 2 if n > 1000 else 20 if (splits, measure) == (["test"], "accuracy") else 6
        shown = [rows[rows["epoch"] >= first][measure] for rows in (his, ours)]
        canvas.zoom([*shown[0], *shown[1].quantile([0.002, 0.998]), *(y for _, y in marks)])
        write_lesson(canvas, curves, measure, has_plateau=(variant, n) == ("baseline", 1000))
    split_name = "" if splits[1:] else style.SPLIT_NAMES[splits[0]]
    unit = " (%)" if measure == "accuracy" else ", with the penalty" if variant == "l2" else ""
    canvas.ax.set(xlabel="epoch", ylabel=f"{split_name} {measure}{unit}".strip())


def write_lesson(
    canvas: Canvas, curves: dict[str, pd.Series], measure: str, has_plateau: bool
) -> None:
    test = curves["test"]
    if measure == "cost":
        turn = test.idxmin()
        canvas.ax.plot(turn, test[turn], "o", color="black")
        canvas.lesson(f"lowest at epoch {turn}", turn, test[turn], (45, 4))
    elif "train" in curves:
        top, bottom, x = curves["train"].max(), test.max(), 1.04 * test.index[-1]
        for peak in (curves["train"], test):
            canvas.ax.hlines(peak.max(), peak.idxmax(), x, color="black", linewidth=0.5)
        canvas.ax.annotate(
            "", (x, top), (x, bottom), arrowprops=style.POINTER | {"arrowstyle": "<->"}
        )
        canvas.ax.set_xlim(right=1.27 * test.index[-1])
        gap = round(top - bottom, 10)
        canvas.lesson(f"peaks\n{gap:.2f}\npoints\napart", x, (top + bottom) / 2, (5, 0), gap)
    elif has_plateau:
        level = test.loc[PLATEAU:].mean()
        canvas.ax.axvspan(PLATEAU, test.index[-1], color=style.SKY, alpha=0.15, linewidth=0)
        text = f"plateau near {level:.1f}%\nfrom epoch {PLATEAU}"
        canvas.lesson(text, (PLATEAU + test.index[-1]) / 2, level, (-10, -70))
    else:
        canvas.lesson(
            f"peak of {test.max():.2f}%\nat epoch {test.idxmax()}",
            test.idxmax(),
            test.max(),
            (-15, -50),
        )


def learning_curve(canvas: Canvas, evidence: Evidence) -> None:
    runs = evidence.table("runs", study="replay", variant="learning-curve")
    canvas.note_settings(
        runs, f"For n images, λ = n / 10,000, for 1,500,000 / n epochs. {HIS_SEED}"
    )
    curves = [("learning-curve", "network", runs, style.BLUE)]
    if evidence.named("svm.csv"):
        curves.append(("svm", "SVM", evidence.table("svm"), style.ORANGE))
    for claim, name, rows, colour in curves:
        sizes = rows["n_train"]
        canvas.line(name, sizes, rows["validation_accuracy"], marker=".", color=colour)
        values = [published(f"{claim}-{n}")[0] for n in sizes]
        label = "published" if rows is runs else ""
        canvas.line(f"{name}, published", sizes, values, label=label, **style.PUBLISHED)
    style.logarithmic(canvas.ax, "x")
    canvas.ax.set_xticks([100, 1000, 10_000, 50_000])
    canvas.ax.set(xlabel="training images", ylabel="validation accuracy (%)")


def initializers(canvas: Canvas, evidence: Evidence, width: int) -> None:
    colours = {"scaled": style.ORANGE, "large": style.BLUE}
    runs = evidence.table("runs", variant=[f"{init}-init-{width}" for init in colours])
    canvas.note_settings(runs, HIS_SEED)
    for init, colour in colours.items():
        epochs = evidence.table("epochs", study="replay", variant=f"{init}-init-{width}")
        canvas.line(f"{init} weights", epochs["epoch"], epochs["accuracy"], color=colour)
    if width == 30:
        firsts = [published(f"{init}-init-first-epoch")[0] for init in colours]
        canvas.line("published", [1, 1], firsts, **style.PUBLISHED)
    canvas.ax.set(xlabel="epoch", ylabel="validation accuracy (%)")


def rates(canvas: Canvas, evidence: Evidence) -> None:
    runs = evidence.table("runs", study="replay", variant=[f"rate-{r}" for r in LEARNING_RATES])
    canvas.note_settings(runs, HIS_SEED)
    for rate, colour in zip(LEARNING_RATES, (style.GREEN, style.BLUE, style.ORANGE), strict=True):
        epochs = evidence.table("epochs", study="replay", variant=f"rate-{rate}")
        canvas.line(f"η = {rate}", epochs["epoch"], authors_cost(epochs), color=colour)
    canvas.ax.set(xlabel="epoch", ylabel="training cost, with the penalty")
