"""Model selection for the network: sweeps, learning curves, then each method at its choice."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from overfitlab.runs.run import Run
from overfitlab.studies.entries import Context, Entry, Part, choice_key
from overfitlab.studies.settings import Settings, Subset
from overfitlab.studies.variants import variant_run

SWEEPS = ("l1", "l2", "dropout", "width")


def grid(settings: Settings, sweep: str) -> tuple[float, ...]:
    grids = {"dropout": settings.dropouts, "width": settings.widths}
    return {**grids, "learning_rate": settings.learning_rates}.get(sweep, settings.penalties)


def run_at(context: Context, subset: Subset, sweep: str, value: float) -> Run:
    if sweep == "width":
        depth = max(1, len(context.settings.base.hidden))
        return context.run(subset, hidden=(int(value),) * depth)
    return context.run(subset, **{sweep: value})


def candidates(context: Context, size: str, sweeps: tuple[str, ...]) -> Iterator[Entry]:
    subset = getattr(context.settings, size)
    if size == "small" and len(context.settings.subsets) == 1:
        return
    for sweep in sweeps:
        for value in grid(context.settings, sweep):
            run = run_at(context, subset, sweep, value)
            yield Entry(f"{sweep}={value!r}", run, sweep=sweep, value=value)


def curve_sizes(fewest: int, most: int) -> list[int]:
    round_sizes = [step * 10**power for power in range(8) for step in (1, 2, 5)]
    return [*[n for n in round_sizes if fewest <= n < 0.8 * most][-8:], most]


def learning_curves(context: Context) -> Iterator[Entry]:
    """The number of updates is held fixed, and so is λ/n, the weight decay of one update."""
    small, large = context.settings.small, context.settings.large
    # As many as the large subset's runs make, unless that would be slow.
    affordable = max(400_000, 8 * large.rows)
    batch = context.settings.base.batch_size
    updates = min(math.ceil(large.rows / batch) * large.epochs, affordable / batch)
    for rows in curve_sizes(2 * context.settings.classes, large.rows):
        subset = replace(small, rows=rows, epochs=max(1, round(updates / math.ceil(rows / batch))))
        runs = {
            "baseline": context.run(subset),
            "l2": context.run(subset, l2=small.l2 * (rows / small.rows)),
            "narrow": run_at(context, subset, "width", min(context.settings.widths)),
        }
        for model, run in runs.items():
            yield Entry(f"curve-{model}", run, sweep="rows", value=rows)


def chosen(context: Context) -> Iterator[Entry]:
    for subset in context.settings.subsets:
        for variant in "baseline", "early-stop":
            yield Entry(variant, variant_run(context, variant, subset))
        for sweep in SWEEPS:
            value = context.choices.get(choice_key(sweep, subset.rows))
            if value is not None:  # none is chosen where every candidate diverged
                yield Entry(sweep, run_at(context, subset, sweep, value), value=value)


def sweep_part(name: str, size: str, *sweeps: str) -> Part:
    entries = partial(candidates, size=size, sweeps=sweeps)
    return Part(f"sweep-{name}", "selection", entries, f"{size}_sweeps", informs="settings")


TUNING = replace(sweep_part("rate", "large", "learning_rate"), study="tuning", informs="rate")
PARTS = [
    sweep_part("small", "small", *SWEEPS),
    sweep_part("l1", "large", "l1"),
    sweep_part("l2", "large", "l2"),
    sweep_part("units", "large", "dropout", "width"),
    Part("learning-curves", "selection", learning_curves, "large_sweeps"),
    Part("chosen", "selection", chosen, "comparison", awaits="settings"),
]
