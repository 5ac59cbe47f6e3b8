"""The settings of runs in words, for the figures' footnotes and the page alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from overfitlab.models.network.schedule import FIRST_MOMENTUM
from overfitlab.report.words import listing

type Row = Mapping[str, Any]  # of runs.csv, with None for an empty cell
# Stated for the runs that use them. A value goes in place of the braces.
EXTRAS = {
    "penalty": {"l1": "L1's λ = {}", "l2": "L2's λ = {}"},
    "dropout": {"dropout": "dropout of {}", "input_dropout": "input dropout of {}"},
    "max-norm": {"max_norm": "max-norm of {}"},
    "label noise": {"label_noise": "label noise of {}"},
    "distortions": {
        "rotation": "rotation by up to {}°",
        "zoom": "scaling by 1 ± {}",
        "shift": "shifts of up to {} px",
        "elastic": "elastic distortion with α = {}",
    },
}
# For a page that names them but has no section on them.
TERMS = {
    "η": "is the learning rate, the size of a step.",
    "batches": "are the rows that one step looks at.",
    "sigmoid": "units squeeze their weighted sum between 0 and 1.",
    "tanh": "units squeeze their weighted sum between −1 and 1.",
    "ReLU": "units pass on a positive sum, and give 0 otherwise.",
    "softmax": "outputs add up to 1, and the log-likelihood cost is −ln of the right class's.",
    "momentum": "carries a share μ of each step into the next.",
    "max-norm": "caps the length of each hidden unit's weights.",
    "dropout": "switches off a random share of the hidden units, or inputs, as the network learns.",
    "label noise": "is the share of training labels drawn at random; training scores use those.",
    "elastic": "distortion bends an image at random: α sets how far, and σ how smoothly.",
}


def choice_of(values: Iterable[float]) -> str:
    distinct = [f"{value:,.{4 if value % 1 else 9}g}" for value in sorted(set(values))]
    return listing([*distinct], "or") if len(distinct) <= 3 else f"{distinct[0]} to {distinct[-1]}"


def either(values: Iterable[str]) -> str:
    return listing([*dict.fromkeys(values)], "or")


def numbers(runs: Iterable[Row], column: str) -> str:
    return choice_of(run[column] for run in runs)


def in_epochs(runs: Iterable[Row], column: str) -> str:
    count = numbers(runs, column)
    return "1 epoch" if count == "1" else f"{count} epochs"


def can_stop(run: Row) -> bool:
    """Whether its patience may have ended it, rather than only picked its best epoch."""
    return bool(run["patience"]) and run["patience"] != run["epochs"]


def epochs(runs: Sequence[Row]) -> str:
    whole = [run for run in runs if not can_stop(run) and not run["diverged"]]
    return in_epochs(whole, "epochs") if whole else ""


def widths(runs: Sequence[Row]) -> str:
    layers = sorted((run["hidden"] or "0" for run in runs), key=lambda text: (len(text), text))
    if all(map(str.isdigit, layers)):
        return f"{choice_of(map(int, layers))} hidden units"
    return f"{either(layer.replace(' ', ' + ') for layer in layers)} hidden units"


def unit(activation: str) -> str:
    return "ReLU" if activation == "relu" else activation


def units(runs: Sequence[Row]) -> str:
    kinds = either(unit(run["activation"]) for run in runs if run["hidden"])
    outputs = either(run["output"] for run in runs)
    if kinds == outputs:
        return f"{kinds} units and outputs"
    return f"{kinds} units and {outputs} outputs" if kinds else f"{outputs} outputs"


def start(runs: Sequence[Row]) -> str:
    named = either(run["init"] for run in runs if not run["init_sd"])
    spread = numbers((run for run in runs if run["init_sd"]), "init_sd")
    kinds = named and f"{named} starting weights", spread and f"starting weights of sd {spread}"
    return either(filter(None, kinds))


def cost(run: Row) -> str:
    is_likelihood = (run["cost_function"], run["output"]) == ("cross-entropy", "softmax")
    return "log-likelihood" if is_likelihood else str(run["cost_function"])


def schedule(runs: Sequence[Row]) -> str:
    found = []
    for kind in "by-epoch", "on-stall":
        if own := [run for run in runs if run["schedule"] == kind]:
            wait = in_epochs(own, "schedule_epochs")
            wait = "epoch" if wait == "1 epoch" else wait
            stall = " with no new best validation accuracy" if kind == "on-stall" else ""
            found.append(f"η × {numbers(own, 'schedule_factor')} after every {wait}{stall}")
    return either(found)


def momentum(runs: Sequence[Row]) -> str:
    found = []
    if steady := [run for run in runs if run["momentum"] and not run["momentum_ramp"]]:
        found.append(f"momentum of {numbers(steady, 'momentum')}")
    if ramped := [run for run in runs if run["momentum_ramp"]]:
        first = choice_of(min(FIRST_MOMENTUM, run["momentum"]) for run in ramped)
        found.append(
            f"momentum μ from {first} to {numbers(ramped, 'momentum')} over "
            f"{in_epochs(ramped, 'momentum_ramp')}, with η × (1 − μ)"
        )
    return either(found)


def stopping(runs: Sequence[Row]) -> str:
    patient = [run for run in runs if run["patience"]]
    if any(map(can_stop, patient)):
        return f"patience of {numbers(patient, 'patience')}"
    return "the best epoch on validation data" if patient else ""


def extra(runs: Sequence[Row], wordings: Mapping[str, str]) -> str:
    found = []
    for column, wording in wordings.items():
        if used := [run for run in runs if run[column] or run["sweep"] == column]:
            found.append(wording.format(numbers(used, column)))
    return ", ".join(found)


def by_topic(runs: Sequence[Row]) -> dict[str, str]:
    """Empty for what none of the runs uses."""
    extras = {topic: extra(runs, wordings) for topic, wordings in EXTRAS.items()}
    if any(run["penalize_biases"] for run in runs) and extras["penalty"]:
        some = not all(run["penalize_biases"] for run in runs if run["l1"] or run["l2"])
        extras["penalty"] += f", {'in some runs ' if some else ''}on the biases too"
    masks = [run["dropout_masks"] for run in runs if run["dropout"] or run["input_dropout"]]
    if "example" in masks:
        extras["dropout"] += f", drawn for each {either(masks)}"
    if warped := [run for run in runs if run["elastic"]]:
        extras["distortions"] += f" and σ = {numbers(warped, 'elastic_sigma')}"
    return {
        "rows": f"{numbers(runs, 'n_train')} training rows",
        "epochs": epochs(runs),
        "layers": widths(runs),
        "units": units(runs),
        "start": start(runs),
        "cost": f"{either(map(cost, runs))} cost",
        "rate": f"η = {numbers(runs, 'learning_rate')}",
        "batch": f"batches of {numbers(runs, 'batch_size')}",
        "schedule": schedule(runs),
        "momentum": momentum(runs),
        **extras,
        "stopping": stopping(runs),
        "precision": "float32" if any(run["precision"] == "float32" for run in runs) else "",
    }


def sentence(runs: Sequence[Row]) -> str:
    return "; ".join(filter(None, by_topic(runs).values()))


def footnote(runs: Sequence[Row]) -> str:
    """It warns where the runs differ in more than their numbers, as when only one has dropout."""
    kinds = {re.sub(r"\d[\d.,e+-]*", "", sentence([run])) for run in runs if not run["diverged"]}
    whose = ", some of which differ between runs" if len(kinds) > 1 else ""
    return f"Settings{whose}: {sentence(runs)}."
