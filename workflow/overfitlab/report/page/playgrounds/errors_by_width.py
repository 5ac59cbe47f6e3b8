"""The study `capacity`: both errors by the number of hidden units, as means over the seeds."""

import numpy as np
import pandas as pd

from overfitlab.report.page.playgrounds.parts import Axis, Control, Panel, Playground, State
from overfitlab.report.page.results import Results
from overfitlab.stats.choice import with_errors
from overfitlab.studies.capacity import NOISE, WIDTHS, variant

SPLITS = ("train", "test")


def mean_errors(results: Results) -> pd.DataFrame:
    runs = with_errors(results.table("runs", study="capacity"))
    return runs.groupby("variant")[[f"{split}_error" for split in SPLITS]].mean()


def worst_width(results: Results) -> int:
    """With noisy labels and no penalty."""
    errors = mean_errors(results)["test_error"]
    return max(WIDTHS, key=lambda units: errors[variant("noisy", False, units)])


def width(results: Results) -> Playground:
    means = mean_errors(results)
    names = [[[variant(kind, l2, w) for w in WIDTHS] for l2 in (False, True)] for kind in NOISE]
    # By labels, L2, width and split.
    errors = means.loc[np.ravel(names)].to_numpy().reshape(*np.shape(names), len(SPLITS))
    controls = {
        "labels": Control("Training labels", list(NOISE), 0, "menu"),
        "l2": Control("L2", ["off", "on"], 0, "switch"),
        "width": Control("Hidden units", list(map(str, WIDTHS)), 0),
    }
    top = 10 * int(errors.max() // 10 + 1)
    panel = Panel(
        "Error (%) by width",
        Axis("Hidden units", 0.9 * WIDTHS[0], 1.1 * WIDTHS[-1], {w: str(w) for w in WIDTHS}, True),
        Axis("error", -1, top, {n: str(n) for n in range(0, top + 1, 10)}),
        {"width-train": "ours dashed", "width-test": "ours", "width-here": "here"},
    )
    states = {"width-here": State(list(controls), panel.dots(np.array(WIDTHS)[:, None], errors))}
    for split, own in zip(SPLITS, np.moveaxis(errors, -1, 0), strict=True):
        states[f"width-{split}"] = State(["labels", "l2"], panel.lines(np.array(WIDTHS), own))
        states[f"width-{split}-error"] = State(list(controls), np.char.mod("%.1f%%", own).tolist())
    return Playground(controls, [panel], states)
