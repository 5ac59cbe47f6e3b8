"""Which figures a plan has. The Snakefile imports this, so it stays free of Matplotlib."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from overfitlab.planning.plan import Plan
from overfitlab.studies.selection import SWEEPS

SWEEP_NAMES = {
    "l1": "L1 λ",
    "l2": "L2 λ",
    "dropout": "dropout rate",
    "width": "hidden units",
    "learning_rate": "learning rate",
    "degree": "degree",
    "lambda": "λ",
}
MOST_CLASSES_SHOWN = 30


class Figure(NamedTuple):
    name: str
    caption: str
    draw: str  # module:function, called with the axes, the results and the arguments
    arguments: tuple[Any, ...] = ()


def replay(plan: Plan) -> Iterator[Figure]:
    for name, variant, n, splits, measure in [
        ("training-cost", "baseline", 1000, ("train",), "cost"),
        ("test-accuracy", "baseline", 1000, ("test",), "accuracy"),
        ("test-cost", "baseline", 1000, ("test",), "cost"),
        ("training-accuracy", "baseline", 1000, ("train",), "accuracy"),
        ("accuracy-50000", "baseline", 50_000, ("train", "test"), "accuracy"),
        ("l2-training-cost", "l2", 1000, ("train",), "cost"),
        ("l2-test-accuracy", "l2", 1000, ("test",), "accuracy"),
        ("l2-accuracy-50000", "l2", 50_000, ("train", "test"), "accuracy"),
    ]:
        what = " and ".join(splits).replace("train", "training").capitalize()
        how = "with L2" if variant == "l2" else "unregularized"
        caption = f"{what} {measure} on {n:,} images, {how}."
        yield Figure(name, caption, "replay:by_epoch", (variant, n, splits, measure))
    yield Figure("more-data", "Validation accuracy by training size.", "replay:learning_curve")
    for width in 30, 100:
        caption = f"Scaled against large starting weights, {width} hidden units."
        yield Figure(f"initializers-{width}", caption, "replay:initializers", (width,))
    yield Figure("learning-rates", "Training cost at three learning rates.", "replay:rates")


def variants(plan: Plan) -> Iterator[Figure]:
    caption = "What each variant gains over the baseline, at its fixed setting."
    yield Figure("gains", caption, "variants:gains", ("variants",))
    for subset in plan.settings.subsets:
        for measure in "accuracy", "cost":
            caption = f"Test {measure} of each variant, trained on {subset.rows:,} rows."
            arguments = subset.rows, measure
            yield Figure(
                f"variants-{measure}-{subset.rows}", caption, "variants:by_epoch", arguments
            )
    small = plan.settings.small.rows
    caption = f"The sizes of the weights after training on {small:,} rows, for the first seed."
    yield Figure("weight-sizes", caption, "pictures:weight_sizes", (small,))
    if plan.shape.image:
        large = plan.settings.large.rows
        caption = (
            f"The first-layer weights of a few units, after {large:,} rows. Red is positive "
            "and blue negative, each picture on its own scale."
        )
        yield Figure("weights", caption, "pictures:weights", (large,))


def chapter(plan: Plan) -> Iterator[Figure]:
    small, large = plan.settings.small.rows, plan.settings.large.rows
    for name, caption, n, column, shown in [
        ("costs", "The two costs, at two widths.", large, "peak_test_accuracy",
         ("quadratic", "cross-entropy", "quadratic-100", "cross-entropy-100")),
        ("wide", "100 hidden units with L2.", large, "peak_validation_accuracy",
         ("l2-100", "l2-100-slow")),
        ("unscaled-lambda", f"λ left as it was, and scaled up, on {large:,} images.", large,
         "test_accuracy", ("cross-entropy", "l2-unscaled", "l2-scaled")),
        ("biases", f"L2 with and without the biases, on {small:,} images.", small, "test_accuracy",
         ("baseline", "l2", "l2-with-biases")),
        ("sensitivity", "How far the output moves when each pixel is nudged.", small, "sensitivity",
         ("baseline", "l2")),
        ("averaging", f"Dropout beside an average of networks, on {small:,} images.", small,
         "test_accuracy", ("baseline", "dropout", "ensemble", "width-100", "dropout-100")),
        ("shifts", f"Copying and shifting {small:,} images, at equal updates.", small,
         "test_accuracy", ("baseline", "copied", "shifted")),
    ]:  # fmt: skip
        yield Figure(name, caption, "chapter:by_seed", (n, column, shown))
    yield Figure("widths", f"Accuracy by width, on {small:,} images.", "chapter:widths", (small,))


def validation_curve(sweep: str, rows: int) -> Figure:
    caption = f"Error by {SWEEP_NAMES[sweep]}, trained on {rows:,} rows."
    return Figure(f"sweep-{sweep}-{rows}", caption, "selection:validation_curve", (sweep, rows))


def selection(plan: Plan) -> Iterator[Figure]:
    if plan.settings.learning_rates:
        yield validation_curve("learning_rate", plan.settings.large.rows)
    for sweep in SWEEPS:
        yield from (validation_curve(sweep, subset.rows) for subset in plan.settings.subsets)
    for model, words in (
        ("baseline", "the baseline"),
        ("l2", "L2"),
        ("narrow", "the narrowest network"),
    ):
        caption, arguments = f"Learning curve of {words}.", ("selection", f"curve-{model}")
        yield Figure(f"learning-curve-{model}", caption, "selection:learning_curve", arguments)
    caption = "What each method gains over the baseline, at its chosen setting."
    yield Figure("chosen-gains", caption, "variants:gains", ("selection",))


def polynomial(plan: Plan) -> Iterator[Figure]:
    for sweep in "degree", "lambda":
        caption = f"Error by {SWEEP_NAMES[sweep]}."
        yield Figure(f"polynomial-{sweep}", caption, "selection:validation_curve", (sweep, None))
    for model, words in ("line", "degree 1"), ("flexible", "the highest degree, hardly penalized"):
        caption, arguments = f"Learning curve of {words}.", ("polynomial", f"curve-{model}")
        yield Figure(f"polynomial-curve-{model}", caption, "selection:learning_curve", arguments)
    if plan.is_mnist:
        yield Figure("polynomial-fits", "Degree 10 at three values of λ.", "polynomial:fits")
        caption = "The test error as a share of the error on fresh data, over all repeats."
        yield Figure("flattery", caption, "polynomial:flattery")
    else:
        yield Figure("predictions", "The chosen model on the test rows.", "polynomial:predictions")


def mistakes(plan: Plan) -> Iterator[Figure]:
    caption = "The test rows of each class, by the class predicted."
    if plan.shape.classes > MOST_CLASSES_SHOWN:
        caption += f" These are the {MOST_CLASSES_SHOWN} classes with the most mistakes."
    yield Figure("confusion", caption, "pictures:confusion")
    if plan.shape.image:
        caption = "The first misclassified test images: the true class, then the prediction."
        yield Figure("mistakes", caption, "pictures:mistakes")


def by_study(plan: Plan) -> dict[str, list[Figure]]:
    lists = {f.__name__: f for f in (replay, variants, chapter, selection, polynomial)}
    figures: dict[str, list[Figure]] = {study: list(lists[study](plan)) for study in plan.studies}
    if study := plan.study_of_best_model:
        figures[study] += mistakes(plan)
    return figures
