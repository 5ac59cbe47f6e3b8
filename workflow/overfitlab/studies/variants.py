"""The five ways to train, at both sizes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from overfitlab.runs.run import FILTERS
from overfitlab.studies.entries import TRAIN_AND_TEST, Context, Entry, Experiments
from overfitlab.studies.settings import Settings, Subset


def variants_at(settings: Settings, subset: Subset) -> dict[str, dict[str, Any]]:
    return {
        "baseline": {},
        "l1": {"l1": subset.l1},
        "l2": {"l2": subset.l2},
        "dropout": {"dropout": settings.dropout},
        "early-stop": {"patience": settings.patience_at(subset.rows)},
    }


def with_curves(context: Context, experiments: Experiments, **shared: Any) -> Iterator[Entry]:
    for entry in context.entries(experiments, **shared):
        validation = ("validation",) if entry.run.recipe.patience else ()
        yield replace(
            entry, record=tuple(dict.fromkeys(TRAIN_AND_TEST + validation + entry.record))
        )


def built_in(context: Context) -> Iterator[Entry]:
    settings = context.settings
    for subset in settings.subsets:
        known = variants_at(settings, subset)
        pictured = subset == settings.large and (context.seed, context.fold) == (
            settings.pictured_seed,
            0,
        )
        wanted = {name: known[name] for name in settings.variants}
        yield from with_curves(context, wanted, rows=subset.rows, record=(FILTERS,) * pictured)
