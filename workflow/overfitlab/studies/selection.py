"""Model selection for the network: sweeps, learning curves, then each method at its choice."""

import math
from collections.abc import Iterator
from typing import Any

from overfitlab.studies.entries import Context, Entry
from overfitlab.studies.settings import Settings
from overfitlab.studies.variants import variants_at

SWEEPS = ("l1", "l2", "dropout", "width")


def grid(settings: Settings, sweep: str) -> tuple[float, ...]:
    grids = {"dropout": settings.dropouts, "width": settings.widths}
    return {**grids, "learning_rate": settings.learning_rates}.get(sweep, settings.penalties)


def set_to(settings: Settings, sweep: str, value: float) -> dict[str, Any]:
    if sweep == "width":
        return {"hidden": (int(value),) * max(1, len(settings.base.hidden))}
    return {sweep: value}


def candidates(context: Context, rows: int, sweeps: tuple[str, ...]) -> Iterator[Entry]:
    for sweep in sweeps:
        for value in grid(context.settings, sweep):
            run = context.run(rows, **set_to(context.settings, sweep, value))
            yield Entry(f"{sweep}={value!r}", run, sweep=sweep, value=value)


def rates(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.large.rows, ("learning_rate",))


def small_sweeps(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.small.rows, SWEEPS)


def large_sweeps(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.large.rows, SWEEPS)


def curve_sizes(fewest: int, most: int) -> list[int]:
    round_sizes = [step * 10**power for power in range(8) for step in (1, 2, 5)]
    return [*[n for n in round_sizes if fewest <= n < 0.8 * most][-8:], most]


def learning_curves(context: Context) -> Iterator[Entry]:
    """The number of updates is held fixed, and so is λ/n, the weight decay of one update."""
    settings = context.settings
    small, large, batch = settings.small, settings.large, settings.base.batch_size
    # As many as the large subset's runs make, unless that would be slow.
    affordable = max(400_000, 8 * large.rows)
    updates = min(math.ceil(large.rows / batch) * large.epochs, affordable / batch)
    for rows in curve_sizes(2 * settings.classes, large.rows):
        models = {
            "curve-baseline": {},
            "curve-l2": {"l2": small.l2 * (rows / small.rows)},
            "curve-narrow": set_to(settings, "width", min(settings.widths)),
        }
        epochs = max(1, round(updates / math.ceil(rows / batch)))
        yield from context.entries(models, rows=rows, epochs=epochs, sweep="rows", value=rows)


def chosen(context: Context) -> Iterator[Entry]:
    settings = context.settings
    for subset in settings.subsets:
        variants = variants_at(settings, subset)
        methods = {name: variants[name] for name in ("baseline", "early-stop")}
        for sweep in SWEEPS:
            value = context.choices.get((sweep, subset.rows))
            if value is not None:  # none is chosen where every candidate diverged
                methods[sweep] = set_to(settings, sweep, value) | {"value": value}
        yield from context.entries(methods, rows=subset.rows)
