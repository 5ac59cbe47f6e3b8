"""Which figures a design has. The Snakefile imports this, so it stays free of Matplotlib."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from overfitlab.data.fetch.catalog import NAMED
from overfitlab.studies.design import Design, Study
from overfitlab.studies.entries import Context
from overfitlab.studies.selection import SWEEPS
from overfitlab.studies.settings import CHAPTER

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


class Chart(NamedTuple):
    name: str
    caption: str
    draw: str  # module:function, called with the axes, the results and the arguments
    arguments: tuple[Any, ...] = ()


def replay(design: Design) -> Iterator[Chart]:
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
        yield Chart(name, caption, "book_figures:by_epoch", (variant, n, splits, measure))
    yield Chart("more-data", "Validation accuracy by training size.", "book_figures:learning_curve")
    for width in 30, 100:
        caption = f"Scaled against large starting weights, {width} hidden units."
        yield Chart(f"initializers-{width}", caption, "book_figures:initializers", (width,))
    yield Chart("learning-rates", "Training cost at three learning rates.", "book_figures:rates")


def variants(design: Design) -> Iterator[Chart]:
    caption = "What each variant gains over the baseline, at its fixed setting."
    yield Chart("gains", caption, "comparisons:gains", ("variants",))
    for subset in design.settings.subsets:
        for measure in "accuracy", "cost":
            caption = f"Test {measure} of each variant, trained on {subset.rows:,} rows."
            arguments = "variants", design.settings.variants, subset.rows, measure
            yield Chart(
                f"variants-{measure}-{subset.rows}", caption, "comparisons:by_epoch", arguments
            )
    small = design.settings.small.rows
    caption = f"The sizes of the weights after training on {small:,} rows, as a mean over seeds."
    yield Chart("weight-sizes", caption, "pictures:weight_sizes", (design.settings.variants, small))
    if design.shape.image:
        large = design.settings.large.rows
        caption = (
            f"The first-layer weights of a few units, after {large:,} rows. Red is positive "
            "and blue negative, each picture on its own scale."
        )
        yield Chart("weights", caption, "pictures:weights", (design.settings.variants, large))


def chapter(design: Design) -> Iterator[Chart]:
    small, large = design.settings.small.rows, design.settings.large.rows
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
        yield Chart(name, caption, "dot_plots:by_seed", (n, column, shown))
    yield Chart("widths", f"Accuracy by width, on {small:,} images.", "dot_plots:widths", (small,))


def validation_curve(sweep: str, rows: int) -> Chart:
    caption = f"Error by {SWEEP_NAMES[sweep]}, trained on {rows:,} rows."
    return Chart(f"sweep-{sweep}-{rows}", caption, "error_curves:validation_curve", (sweep, rows))


def sweeps(design: Design) -> Iterator[Chart]:
    if design.settings.learning_rates:
        yield validation_curve("learning_rate", design.settings.large.rows)
    for sweep in SWEEPS:
        yield from (validation_curve(sweep, subset.rows) for subset in design.settings.subsets)


def curves(design: Design) -> Iterator[Chart]:
    models = {"baseline": "the baseline", "l2": "L2", "narrow": "the narrowest network"}
    for model, words in models.items():
        caption, arguments = f"Learning curve of {words}.", ("selection", f"curve-{model}")
        yield Chart(f"learning-curve-{model}", caption, "error_curves:learning_curve", arguments)


def chosen(design: Design) -> Iterator[Chart]:
    caption = "What each method gains over the baseline, at its chosen setting."
    yield Chart("chosen-gains", caption, "comparisons:gains", ("selection",))


def experiments(design: Design) -> Iterator[Chart]:
    names: dict[int, list[str]] = {}
    for entry in design.parts["experiments"].entries(Context(design.settings, 0)):
        names.setdefault(entry.run.rows, []).append(entry.variant)
    for rows in sorted(names):
        for measure in "accuracy", "cost":
            caption = f"Test {measure} of each experiment, trained on {rows:,} rows."
            arguments = "experiments", names[rows], rows, measure
            yield Chart(f"experiments-{measure}-{rows}", caption, "comparisons:by_epoch", arguments)
    caption = "What each experiment gains over the baseline."
    yield Chart("experiments-gains", caption, "comparisons:gains", ("experiments",))


def polynomial(design: Design) -> Iterator[Chart]:
    for sweep in "degree", "lambda":
        caption = f"Error by {SWEEP_NAMES[sweep]}."
        yield Chart(f"polynomial-{sweep}", caption, "error_curves:validation_curve", (sweep, None))
    for model, words in ("line", "degree 1"), ("flexible", "the highest degree, hardly penalized"):
        caption, arguments = f"Learning curve of {words}.", ("polynomial", f"curve-{model}")
        yield Chart(f"polynomial-curve-{model}", caption, "error_curves:learning_curve", arguments)
    if design.is_mnist:
        yield Chart("polynomial-fits", "Degree 10 at three values of λ.", "fitted_curves:fits")
        caption = "The test error as a share of the error on fresh data, over all repeats."
        yield Chart("flattery", caption, "fitted_curves:selection_bias")
    else:
        yield Chart(
            "predictions", "The chosen model on the test rows.", "fitted_curves:predictions"
        )


def mistakes(design: Design) -> Iterator[Chart]:
    caption = "The test rows of each class, by the class predicted."
    if design.shape.classes > MOST_CLASSES_SHOWN:
        caption += f" These are the {MOST_CLASSES_SHOWN} classes with the most mistakes."
    yield Chart("confusion", caption, "pictures:confusion")
    if design.shape.image:
        caption = "The first misclassified test images: the true class, then the prediction."
        yield Chart("mistakes", caption, "pictures:mistakes")


# Figures that read the same tables are drawn by one job, named for the part that they show.
GROUPS = {
    "experiments": experiments,
    "replay": replay,
    "variants": variants,
    "chapter": chapter,
    "large-sweeps": sweeps,
    "curves": curves,
    "chosen": chosen,
    "polynomial": polynomial,
}


def charts(design: Design) -> dict[str, list[Chart]]:
    groups = {part: list(GROUPS[part](design)) for part in design.among(*GROUPS)}
    if design.part_of_best_model:
        groups[design.part_of_best_model] += mistakes(design)
    return groups


def pattern_of_names() -> str:
    """A regular expression for the name of every figure that any config can have."""
    settings = replace(CHAPTER, learning_rates=(1.0,), experiments={"any": {}})
    everything = Design(True, NAMED["mnist"].shape, settings, get_args(Study), (0,), {}, ())
    names = [
        chart.name
        for design in (everything, replace(everything, is_mnist=False))
        for group in charts(design).values()
        for chart in group
    ]
    return "|".join(sorted({re.sub(r"-\d+$", r"-\\d+", name) for name in names}))
