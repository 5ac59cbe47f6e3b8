"""Validation curves and learning curves, for networks and polynomials alike."""

from matplotlib.axes import Axes

from overfitlab.core.choice import with_errors
from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.figures import SWEEP_NAMES

SPLITS = ("train", "validation")


def label_errors(ax: Axes, is_network: bool, best_error: float) -> None:
    ax.set_ylabel("error (% of rows)" if is_network else "error, ½ mean (h − y)²")
    if not is_network and 0 < 10 * ax.dataLim.ymin < ax.dataLim.ymax:
        # An exact fit has a training error of 1e-20 or so, which would flatten all the rest.
        lowest = max(ax.dataLim.ymin, best_error / 100)
        ax.set_ylim(lowest / 1.3, ax.dataLim.ymax * 1.3)
        style.logarithmic(ax, "y")
    style.legend(ax)


def validation_curve(ax: Axes, evidence: Evidence, sweep: str, n: int | None) -> None:
    table = evidence.table("choices" if n else "selection", sweep=sweep)
    table = (where(table, n_train=n) if n else table).reset_index(drop=True)
    places = dict(zip(table["value"], table.index, strict=True))
    colour = style.colour("l2" if sweep == "lambda" else sweep)
    for split in SPLITS:
        errors = table[f"{split}_error"].mask(table["diverged"])
        ax.plot(
            errors, style.DASHES[split], color=colour, marker=".", label=style.SPLIT_NAMES[split]
        )
        if n:
            seeds = with_errors(evidence.table("runs", sweep=sweep, n_train=n))
            seeds["place"] = seeds["value"].map(places)
            style.band(ax, seeds, "place", f"{split}_error", color=colour)
    chosen = where(table, chosen=True)["validation_error"]
    ax.plot(chosen, "*", color="black", markersize=12, label="chosen")
    for place in where(table, diverged=True).index:
        ax.text(
            place, 0.04, "diverged", rotation=90, ha="center", transform=ax.get_xaxis_transform()
        )
    rotation = 45 if len(table) > 10 else 0
    ax.set_xticks(table.index, [f"{value:g}" for value in table["value"]], rotation=rotation)
    ax.set(xlabel=SWEEP_NAMES[sweep], xlim=(-0.5, len(table) - 0.5))
    label_errors(ax, n is not None, table["validation_error"].min())


def learning_curve(ax: Axes, evidence: Evidence, study: str, model: str) -> None:
    table = evidence.table("learning_curves", study=study, variant=model).set_index("n_train")
    colour = style.colour(model)
    for split in SPLITS:
        error = f"{split}_error"
        ax.plot(
            table[error],
            style.DASHES[split],
            color=colour,
            marker=".",
            label=style.SPLIT_NAMES[split],
        )
        edges = table[f"{error}_low"], table[f"{error}_high"]
        ax.fill_between(table.index, *edges, color=colour, alpha=0.18, linewidth=0)
    for level in evidence.table("diagnosis", study=study)["reference"][:1]:
        ax.axhline(level, color=style.GREY, linestyle=":", label="reference level")
    style.logarithmic(ax, "x")
    ax.set_xlabel("training rows")
    label_errors(ax, study != "polynomial", table["validation_error"].min())
