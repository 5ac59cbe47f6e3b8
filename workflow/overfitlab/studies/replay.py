"""The author's own runs, with his seed. The config has no say in them."""

from collections.abc import Iterator
from dataclasses import replace

from overfitlab.runs.run import Run
from overfitlab.studies.entries import TRAIN_AND_TEST, Context, Entry, Part
from overfitlab.studies.settings import CHAPTER
from overfitlab.studies.variants import variant_run

SEED = 12345678
CURVE_SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
LEARNING_RATES = (0.025, 0.25, 2.5)
AUTHOR = Context(CHAPTER, SEED)


def overfitting(_: Context) -> Iterator[Entry]:
    for subset in CHAPTER.subsets:
        for variant in "baseline", "l2":
            yield Entry(variant, variant_run(AUTHOR, variant, subset), TRAIN_AND_TEST)


def learning_curve(_: Context) -> Iterator[Entry]:
    run: Run | None = None
    for rows in CURVE_SIZES:
        recipe = replace(CHAPTER.base, epochs=1_500_000 // rows, l2=rows / 10_000)
        run = Run(recipe, rows, SEED, after=run)
        yield Entry("learning-curve", run)


def initializers(_: Context) -> Iterator[Entry]:
    for width in 30, 100:
        run: Run | None = None
        for init in "scaled", "large":
            changes = {"hidden": (width,), "init": init, "learning_rate": 0.1}
            run = replace(variant_run(AUTHOR, "l2", CHAPTER.large, **changes), after=run)
            yield Entry(f"{init}-init-{width}", run, ("validation",))


def learning_rates(_: Context) -> Iterator[Entry]:
    run: Run | None = None
    for rate in LEARNING_RATES:
        changes = {"init": "scaled", "learning_rate": rate}
        run = replace(variant_run(AUTHOR, "l2", CHAPTER.large, **changes), after=run)
        yield Entry(f"rate-{rate}", run, ("train",))


PARTS = [
    Part("replay-overfitting", "replay", overfitting),
    Part("replay-learning-curve", "replay", learning_curve),
    Part("replay-initializers", "replay", initializers),
    Part("replay-learning-rates", "replay", learning_rates),
]
