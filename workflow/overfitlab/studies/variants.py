"""The five ways to train, at both sizes."""

from collections.abc import Callable, Iterator
from typing import Any

from overfitlab.runs.run import Run
from overfitlab.studies.entries import TRAIN_AND_TEST, Context, Entry, Part
from overfitlab.studies.settings import Settings, Subset

# What each variant changes in the baseline's recipe.
VARIANTS: dict[str, Callable[[Settings, Subset], dict[str, Any]]] = {
    "baseline": lambda settings, subset: {},
    "l1": lambda settings, subset: {"l1": subset.l1},
    "l2": lambda settings, subset: {"l2": subset.l2},
    "dropout": lambda settings, subset: {"dropout": settings.dropout},
    "early-stop": lambda settings, subset: {"patience": settings.patience},
}


def title(variant: str) -> str:
    return variant.upper() if variant in ("l1", "l2") else variant.replace("-", " ")


def variant_run(context: Context, variant: str, subset: Subset, **changes: Any) -> Run:
    return context.run(subset, **VARIANTS[variant](context.settings, subset) | changes)


def variants(context: Context) -> Iterator[Entry]:
    for subset in context.settings.subsets:
        for variant in context.settings.variants:
            run = variant_run(context, variant, subset)
            validation = ("validation",) if run.recipe.patience else ()
            yield Entry(variant, run, TRAIN_AND_TEST + validation)


PARTS = [Part("variants", "variants", variants)]
