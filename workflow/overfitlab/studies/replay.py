"""The author's own runs, with his seed. The config has no say in them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from overfitlab.runs.run import Run
from overfitlab.studies.declare import CURVES, TRAIN_AND_TEST, Chart, Context, Entry, Part, Study
from overfitlab.studies.settings import CHAPTER
lazy from overfitlab.studies.design import Design

SEED = 12345678
PLATEAU = 280  # the epoch from which the chapter sees no more progress on 1,000 images
HELD_OUT_ROWS = 10_000
CURVE_SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
LEARNING_RATES = (0.025, 0.25, 2.5)
AUTHOR = Context(CHAPTER, SEED)
ON_ALL_ROWS = frozendict(rows=CHAPTER.large.rows, l2=CHAPTER.large.l2)


def in_one_script(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Each of these runs goes on from the random streams of the one before."""
    before: Run | None = None
    for entry in entries:
        before = replace(entry.run, after=before)
        yield replace(entry, run=before)


def authors_runs(_: Context) -> Iterator[Entry]:
    for subset in CHAPTER.subsets:
        overfitting = {"baseline": {}, "l2": {"l2": subset.l2}}
        yield from AUTHOR.entries(overfitting, rows=subset.rows, record=TRAIN_AND_TEST)
    yield from in_one_script(
        Entry("learning-curve", AUTHOR.run(rows, epochs=1_500_000 // rows, l2=rows / 10_000))
        for rows in CURVE_SIZES
    )
    for width in 30, 100:
        initializers = {f"{init}-init-{width}": {"init": init} for init in ("scaled", "large")}
        shared = {"hidden": (width,), "learning_rate": 0.1, "record": ("validation",)}
        yield from in_one_script(AUTHOR.entries(initializers, **shared, **ON_ALL_ROWS))
    rates = {f"rate-{rate}": {"learning_rate": rate} for rate in LEARNING_RATES}
    yield from in_one_script(AUTHOR.entries(rates, init="scaled", record=("train",), **ON_ALL_ROWS))


def authors_cost(epochs: Any) -> Any:
    """Of rows of epochs.csv. The author adds the penalty, divided by the number of rows scored."""
    scored = epochs["n_train"].where(epochs["split"] == "train", HELD_OUT_ROWS)
    return epochs["cost"] + epochs["penalty"] * epochs["n_train"] / scored


def figures(design: Design) -> Iterator[Chart]:
    train, test, both = ("train",), ("test",), ("train", "test")
    for name, title, caption, *arguments in [
        ("training-cost", "The training cost keeps falling",
         "Judged by its own training images, the network improves to the last epoch.",
         "baseline", 1000, train, "cost"),
        ("test-accuracy", "Test accuracy levels off",
         "On new images, the gains die away long before the training cost stops falling.",
         "baseline", 1000, test, "accuracy"),
        ("test-cost", "The test cost turns upward early",
         "After the turn, the network grows ever surer of its answers, the wrong ones too.",
         "baseline", 1000, test, "cost"),
        ("training-accuracy", "The gap on 1,000 images",
         "The distance between the two lines is what the network has only memorized.",
         "baseline", 1000, both, "accuracy"),
        ("accuracy-50000", "The gap on 50,000 images",
         "Mind the scale: the lines now run far closer together. This run is chaotic, so the "
         "replay only comes near the published peaks.",
         "baseline", 50_000, both, "accuracy"),
        ("l2-training-cost", "With L2, the training cost still falls",
         "This cost includes the penalty, so it also falls as the weights shrink.",
         "l2", 1000, train, "cost"),
        ("l2-test-accuracy", "With L2, test accuracy climbs higher",
         "Both lines are replays, from the same start. The diamonds mark the published peaks.",
         "l2", 1000, test, "accuracy"),
        ("l2-accuracy-50000", "With L2, the gap on 50,000 images",
         "The lines jump from epoch to epoch, so the highest point is partly chance.",
         "l2", 50_000, both, "accuracy"),
    ]:  # fmt: skip
        yield Chart(name, title, caption, "book_figures:by_epoch", tuple(arguments))
    caption = "Going from 100 images to 1,000 gains far more than going on from there to 10,000."
    yield Chart("more-data", "Accuracy by number of images", caption, "book_figures:learning_curve")
    for width in 30, 100:
        title = f"Starting weights, with {width} hidden units"
        caption = "Scaled weights give a head start, and the large ones make up most of it later."
        yield Chart(f"initializers-{width}", title, caption, "book_figures:initializers", (width,))
    caption = "Small steps descend smoothly but slowly. Large ones keep jumping over the minimum."
    yield Chart("learning-rates", "Three learning rates", caption, "book_figures:rates")


STUDY: Study = Study(
    "replay",
    ("mnist",),
    (
        Part(
            "replay",
            authors_runs,
            seeds=(SEED,),
            figures=figures,
            evidence=(*CURVES, "variants/runs.csv", "variants/epochs.csv", "svm-*/svm.csv"),
            is_published=True,
        ),
        *(
            Part(f"svm-{n}", when=lambda design: design.svm, pieces={"svm": ()})
            for n in CURVE_SIZES
        ),
    ),
)
