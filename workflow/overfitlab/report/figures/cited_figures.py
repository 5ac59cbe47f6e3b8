"""The larger networks that the chapter cites."""

from typing import Any

from matplotlib.ticker import FixedLocator

from overfitlab.core.tables import records, where
from overfitlab.models.network import recipe
from overfitlab.models.network.distortions import distorted
from overfitlab.report import phrases
from overfitlab.report.figures import style
from overfitlab.report.figures.canvas import Canvas
from overfitlab.report.figures.dot_plots import beside_published, dots, name_rows
from overfitlab.report.figures.pictures import grid, picture
from overfitlab.report.words import brief, signed, title
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.cited import DISTORTIONS, DROPOUTS, NUMBERS, WIDTHS

DIGITS_SHOWN = 7
TICKS = (0.25, 0.5, 1, 2, 5, 10, 20, 50)


def numbers(canvas: Canvas, evidence: Evidence) -> None:
    runs = evidence.table("runs", variant=list(NUMBERS))
    groups = {"Top": DISTORTIONS, "Middle": DROPOUTS, "Bottom": ("chapter-6",)}
    canvas.note("Settings: the report has them all.")
    for place, variants in groups.items():
        own = phrases.by_topic(records(where(runs, variant=list(variants))))
        said = filter(None, (own[topic] for topic in ("rows", "epochs", "layers", "units")))
        canvas.note(f"{place}: {'; '.join(said)}.")
    accuracies = {title(v): where(runs, variant=v)["test_accuracy"] for v in NUMBERS}
    dots(canvas, accuracies, list(map(style.colour, NUMBERS)))
    for row, (variant, claim) in enumerate(NUMBERS.items()):
        beside_published(canvas, row, title(variant), claim)
    for first in len(DISTORTIONS), len(DISTORTIONS + DROPOUTS):
        canvas.ax.axhline(first - 0.5, color=style.GREY, linewidth=0.6)
    name_rows(canvas, accuracies, "test accuracy (%)")


def digits(canvas: Canvas, evidence: Evidence) -> None:
    runs = [records(evidence.table("runs", variant=variant))[0] for variant in DISTORTIONS]
    canvas.note(f"Settings: {phrases.by_topic(runs)['distortions']}. The first training images.")
    x = evidence.folds.get("numbers")[evidence.folds.members(0, "train")[:DIGITS_SHOWN]]
    for cells, run in zip(grid(canvas, len(runs), len(x)), runs, strict=True):
        keys: dict[str, Any] = {key: run[key] for key in (*recipe.DISTORTIONS, "elastic_sigma")}
        own, shape = recipe.Recipe(**keys), evidence.facts.shape.image or ()
        images = distorted(own, x, shape, run["seed"]) if own.distorts else x / 256
        cells[0].set_ylabel(run["variant"], rotation=0, ha="right", va="center")
        for number, (cell, pixels) in enumerate(zip(cells, images, strict=True), 1):
            image = picture(canvas, evidence, f"{run['variant']}, image {number}", pixels)
            cell.imshow(image, "gray_r", vmin=0, vmax=1, interpolation="none")
    canvas.figure.set_figheight(2.4)


def gain_by_width(canvas: Canvas, evidence: Evidence) -> None:
    names = [f"{kind}-{width}" for kind in ("standard", "dropout") for width in WIDTHS]
    canvas.note_settings(evidence.table("runs", variant=names))
    gains = evidence.table("claims").set_index("id").loc[[f"dropout-pays-{w}" for w in WIDTHS]]
    canvas.note(
        "A dot is the mean gain over the run without dropout and with the same seed. Its bar is "
        "the 95% interval of that mean."
        if gains["low"].notna().any()
        else "A dot is the gain on one seed, which gives no interval."
    )
    ax, colour = canvas.ax, style.colour("dropout")
    ax.axhline(0, color=style.GREY, linewidth=1)
    ax.plot(WIDTHS, gains["mean"], "o-", color=colour, linewidth=0.8)
    ax.vlines(WIDTHS, gains["low"], gains["high"], color=colour, linewidth=2)
    canvas.record("gain", x=WIDTHS, y=gains["mean"], low=gains["low"], high=gains["high"])
    ax.margins(y=0.12)
    if gains["mean"].abs().max() > 2:  # a narrow network can lose ten times what a wide one gains
        ax.set_yscale("symlog", linthresh=0.5)
        ax.yaxis.set_major_locator(FixedLocator([0, *TICKS, *(-tick for tick in TICKS)]))
        ax.yaxis.set_major_formatter(lambda value, _: brief(value))
        canvas.note("Beyond half a point, the scale is logarithmic.")
    for width, gain in zip(WIDTHS, gains["mean"], strict=True):
        canvas.lesson(signed(gain), width, gain, (7, -9))
    ax.set(xscale="log", xlim=(WIDTHS[0] / 1.3, WIDTHS[-1] * 1.8))
    ax.minorticks_off()
    ax.set_xticks(WIDTHS, map(str, WIDTHS))
    ax.set(xlabel="units in each of two hidden layers", ylabel="gain in test accuracy (points)")
