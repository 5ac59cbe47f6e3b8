"""The network on the small subset, by remedy and epoch, for the first seed."""

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.report import words
from overfitlab.report.page.formatting import Row
from overfitlab.report.page.playgrounds.parts import Axis, Control, Panel, Playground, State
from overfitlab.report.page.results import Results
from overfitlab.studies.chapter import DECAYS

SPLITS = ("train", "test")


def network(results: Results) -> Playground | None:
    """Nothing if the baseline diverged, or if there is no remedy to set beside it."""
    small = results.design.settings.small
    place = {"n_train": small.rows, "seed": results.design.seeds[0], "diverged": False}
    runs = results.rows("runs", study="variants", **place)
    runs += results.rows("runs", study="chapter", variant=list(DECAYS), **place)
    baseline = next((run for run in runs if run["variant"] == "baseline"), None)
    remedies = sorted((run for run in runs if run is not baseline), key=in_menu_order)
    if not (baseline and remedies):
        return None
    ours = np.array([curves(results, run, small.epochs) for run in remedies])
    theirs, epochs = curves(results, baseline, small.epochs), np.arange(1, small.epochs + 1)

    start = next((i for i, run in enumerate(remedies) if run["variant"] == "l2"), 0)
    controls = {
        "remedy": Control("Remedy", list(map(name_of, remedies)), start, "menu"),
        "epoch": Control("Epoch", list(map(str, epochs)), len(epochs) - 1),
    }
    lowest = min(10 * (min(ours[..., -1].min(), theirs[:, -1].min()) // 10), 70)
    panel = Panel(
        "Accuracy (%) by epoch",
        Axis("Epoch", 0, small.epochs, {n: str(n) for n in (0, small.epochs // 2, small.epochs)}),
        Axis("accuracy", lowest, 102, {n: str(n) for n in range(int(lowest), 101, 10)}),
        {"baseline-train": "theirs dashed", "baseline-test": "theirs"}
        | {"remedy-train": "ours dashed", "remedy-test": "ours", "now": "guide", "here": "here"},
    )
    states = {
        "now": State(["epoch"], panel.lines(epochs[:, None], [lowest, 102])),
        "here": State(list(controls), panel.dots(epochs[:, None], ours.swapaxes(1, 2))),
        "remark": State(["remedy"], list(map(remark, remedies))),
    }
    for whose, by, scores in ("remedy", ["remedy"], ours), ("baseline", [], theirs):
        for split, score in zip(SPLITS, np.moveaxis(scores, -2, 0), strict=True):
            texts = np.char.mod("%.2f%%", score).tolist()
            states[f"{whose}-{split}"] = State(by, panel.lines(epochs, score))
            states[f"{whose}-{split}-accuracy"] = State([*by, "epoch"], texts)
    return Playground(controls, [panel], states)


def curves(results: Results, run: Row, epochs: int) -> Array:
    """Training and test accuracy. Once a run has stopped, those of the network that it returns."""
    place = {key: run[key] for key in ("study", "variant", "n_train", "seed")}
    found = np.empty((len(SPLITS), epochs))
    for row, split in zip(found, SPLITS, strict=True):
        row[:] = run[f"{split}_accuracy"]
        row[: run["epochs"] - 1] = results.table("epochs", **place, split=split)["accuracy"][:-1]
    return found


def in_menu_order(run: Row) -> tuple[bool, float]:
    return not run["l2"], run["l2"]


def name_of(run: Row) -> str:
    variant = "l2" if run["variant"] in DECAYS else run["variant"]
    return f"{words.title(variant)}, {words.network_setting(run | {'variant': variant})}"


def remark(run: Row) -> str:
    if not run["patience"]:
        return ""
    return f"It stops at epoch {run['epochs']}, and goes back to epoch {run['best_epoch']:.0f}."
