"""The five ways to train, at both sizes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from overfitlab.runs.run import FILTERS
from overfitlab.studies import charts
from overfitlab.studies.declare import (
    CLASSES,
    COMPARED,
    TRAIN_AND_TEST,
    Chart,
    Context,
    Entry,
    Experiments,
    Part,
    Study,
)
from overfitlab.studies.settings import Settings, Subset
lazy from overfitlab.studies.design import Design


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
        is_first = (context.seed, context.fold) == (settings.pictured_seed, 0)
        record = (FILTERS,) if is_first and subset == settings.large else ()
        wanted = {name: known[name] for name in settings.variants}
        yield from with_curves(context, wanted, rows=subset.rows, record=record)


def figures(design: Design) -> Iterator[Chart]:
    settings, names = design.settings, list(design.settings.variants)
    if design.page == "mnist" or "selection" not in design.studies:
        yield charts.gains("gains", "What each remedy gains", "variants", design)
    for subset in settings.subsets:
        yield from charts.overlays("variants", names, subset.rows)
    if design.page == "mnist":
        title, arguments = "How large the weights end up", (names, settings.small.rows)
        caption = (
            "The higher a line, the more of that network's weights are smaller than that size."
        )
        yield Chart("weight-sizes", title, caption, "pictures:weight_sizes", arguments)
    if design.shape.image:
        caption = (
            "Each square is one hidden unit's weight for every pixel: red positive, blue negative, "
            "each on its own scale. Speckle is what is left of the random start. A penalty wears "
            "it away, and leaves the strokes that many images support."
        )
        arguments = names, settings.large.rows
        yield Chart("weights", "What hidden units look for", caption, "pictures:weights", arguments)
    if design.part_of_best_model == "variants":
        yield from charts.mistakes(design)


PART = Part(
    "variants",
    built_in,
    pieces={"comparisons": COMPARED},
    figures=figures,
    evidence=(*COMPARED, "epochs.csv", "comparisons.csv", "details.npz"),
    compares=True,
    has_model=True,
    is_published=True,
)
STUDY: Study = Study("variants", CLASSES, (PART,))
