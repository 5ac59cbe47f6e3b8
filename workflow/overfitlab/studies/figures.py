"""Which figures a design has. The Snakefile imports this, so it stays free of Matplotlib."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from overfitlab.studies import words
from overfitlab.studies.chapter import middle_rows
from overfitlab.studies.cited import DISTORTIONS, DROPOUTS
from overfitlab.studies.cited import variants as cited_variants
from overfitlab.studies.design import EVERYTHING, Design
from overfitlab.studies.entries import Context
from overfitlab.studies.selection import SWEEPS, grid, network_curve_sizes
from overfitlab.studies.settings import HIGHEST_DEGREE

MOST_CLASSES_SHOWN = 30
GAINS = "A dot right of the line is a gain. If its bar crosses the line, luck could explain it."
ENDS = "Compare where the curves end. A steep start may be cut off."
RISING = "A cost that turns upward means that the network grows sure of wrong answers."


class Chart(NamedTuple):
    name: str
    title: str
    caption: str  # what to see
    draw: str  # module:function, called with the canvas, the evidence and the arguments
    arguments: tuple[Any, ...] = ()


def replay(design: Design) -> Iterator[Chart]:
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
         "Set this beside the curve without L2, which levels off near 82%.",
         "l2", 1000, test, "accuracy"),
        ("l2-accuracy-50000", "With L2, the gap on 50,000 images",
         "The lines jump from epoch to epoch, so the highest point is partly luck.",
         "l2", 50_000, both, "accuracy"),
    ]:  # fmt: skip
        yield Chart(name, title, caption, "book_figures:by_epoch", tuple(arguments))
    caption = "Going from 100 images to 1,000 gains far more than going on from there to 10,000."
    yield Chart("more-data", "Accuracy by number of images", caption, "book_figures:learning_curve")
    for width in 30, 100:
        title = f"Starting weights, with {width} hidden units"
        caption = "Compare the first epochs, then the last ones."
        yield Chart(f"initializers-{width}", title, caption, "book_figures:initializers", (width,))
    caption = "Small steps descend smoothly but slowly. Large ones keep jumping over the minimum."
    yield Chart("learning-rates", "Three learning rates", caption, "book_figures:rates")


def overlays(study: str, names: list[str], rows: int) -> Iterator[Chart]:
    for measure, caption in ("accuracy", ENDS), ("cost", RISING):
        title, arguments = (
            f"Test {measure}, trained on {rows:,} rows",
            (study, names, rows, measure),
        )
        yield Chart(f"{study}-{measure}-{rows}", title, caption, "comparisons:by_epoch", arguments)


def variants(design: Design) -> Iterator[Chart]:
    settings, names = design.settings, list(design.settings.variants)
    if design.is_mnist or design.part_of_best_model == "variants":
        yield Chart(
            "gains",
            "What each remedy gains",
            GAINS,
            "comparisons:gains",
            ("variants", not design.is_mnist),
        )
    for subset in settings.subsets:
        yield from overlays("variants", names, subset.rows)
    caption = "Read up from a size to see how many weights are smaller. Further left is smaller."
    arguments = names, settings.small.rows
    if design.is_mnist:
        yield Chart(
            "weight-sizes",
            "How large the weights end up",
            caption,
            "pictures:weight_sizes",
            arguments,
        )
    if design.shape.image:
        caption = (
            "Each square is one hidden unit's weight for every pixel: red positive, blue negative, "
            "each on its own scale. Look for strokes, and for speckle left from the random start."
        )
        arguments = names, settings.large.rows
        yield Chart("weights", "What hidden units look for", caption, "pictures:weights", arguments)


def chapter(design: Design) -> Iterator[Chart]:
    small, large = design.settings.small.rows, design.settings.large.rows
    middle = middle_rows(design.settings)
    for name, title, caption, *arguments in [
        ("costs", "The two costs, at two widths",
         "A dot far to the left is a run that got stuck. A best-of-three figure hides such runs.",
         large, "peak_test_accuracy",
         ("quadratic", "cross-entropy", "quadratic-100", "cross-entropy-100")),
        ("wide", "100 hidden units with L2",
         "See how near the published values lie to our seeds.",
         large, "peak_validation_accuracy", ("l2-100", "l2-100-slow")),
        ("unscaled-lambda", "More images need a larger λ",
         "The small λ is the one that suited the small subset.",
         large, "test_accuracy", ("baseline", "l2-unscaled", "l2-scaled")),
        ("biases", "Penalizing the biases too",
         "Compare the two L2 rows with each other, and then with the baseline.",
         small, "test_accuracy", ("baseline", "l2", "l2-with-biases")),
        ("sensitivity", "How far noise moves the output",
         "Each pixel is nudged at random. Further left is a steadier network.",
         small, "sensitivity", ("baseline", "l2")),
        ("averaging", "Dropout, and an average of networks",
         "Compare each dropout row with the plain network of its width.",
         small, "test_accuracy", ("baseline", "dropout", "ensemble", "width-100", "dropout-100")),
        ("patience", "How long to wait before stopping",
         "See how much of the baseline's accuracy, which never stops early, each patience reaches.",
         small, "test_accuracy", ("patience-10", "patience-20", "patience-50", "baseline")),
        ("shifts", "Copying, shifting and rotating the images",
         "Only the last two show the network anything new. To save time, the rotations get half "
         "as many steps as the other three.",
         small, "test_accuracy", ("baseline", "copied", "shifted", "rotated")),
        ("halving", "A constant rate and a falling one",
         "Set the distance between the means against the scatter of the seeds.",
         middle, "test_accuracy", ("constant-rate", "halving")),
        ("units", "Other kinds of unit",
         "Each lower row changes one layer of the top row's network. Compare it with that.",
         middle, "test_accuracy", ("sigmoid", "softmax", "tanh", "relu")),
        ("initializers-at-the-end", "Where the two starts end",
         "Set the distance between the means against the scatter of the seeds.",
         large, "validation_accuracy", ("scaled-init", "large-init")),
    ]:  # fmt: skip
        yield Chart(name, title, caption, "dot_plots:by_seed", tuple(arguments))
    caption = "Lower is faster. Set the line with momentum against each of the other two."
    steps = "chapter", ("short-steps", "momentum", "long-steps"), middle, "cost", "train"
    yield Chart("momentum", "Learning with momentum", caption, "comparisons:by_epoch", steps)
    caption = "Follow the test line past the width at which training accuracy reaches 100%."
    yield Chart(
        "widths", "Accuracy by number of hidden units", caption, "dot_plots:widths", (small,)
    )


def validation_curve(name: str, sweep: str, rows: int | None) -> Chart:
    title = f"Error by {words.SWEEPS[sweep]}" + (f", on {rows:,} rows" if rows else "")
    caption = "A star marks what validation chose. " + (
        "Too small a rate learns too little, and too large a one overshoots."
        if sweep == "learning_rate"
        else "A wide gap is a sign of overfitting, and a high training error one of underfitting."
    )
    return Chart(name, title, caption, "error_curves:validation_curve", (sweep, rows))


def sweeps(design: Design) -> Iterator[Chart]:
    settings = design.settings
    rate = [("learning_rate", settings.large)] * bool(settings.learning_rates)
    for sweep, subset in [*rate, *((s, subset) for s in SWEEPS for subset in settings.swept)]:
        if len(grid(settings, sweep)) > 1:
            yield validation_curve(f"sweep-{sweep}-{subset.rows}", sweep, subset.rows)


def learning_curve(name: str, whose: str, *arguments: str) -> Chart:
    caption = (
        "At the right end, see how high the training error is, and how far above it the other."
    )
    return Chart(
        name, f"Learning curve of {whose}", caption, "error_curves:learning_curve", arguments
    )


def curves(design: Design) -> Iterator[Chart]:
    models = {"baseline": "the baseline", "l2": "L2", "narrow": "the narrowest network"}
    settings = design.settings
    sizes = network_curve_sizes(settings)
    for model, whose in list(models.items())[
        : (3 if settings.sweeps_small else 1) * (len(sizes) > 1)
    ]:
        yield learning_curve(f"learning-curve-{model}", whose, "selection", f"curve-{model}")


def chosen(design: Design) -> Iterator[Chart]:
    caption = "Each step keeps its lowest validation error (star), and the next starts from there."
    if design.is_mnist:
        yield Chart("combining", "Combining what helped", caption, "dot_plots:steps")
    yield Chart(
        "chosen-gains",
        "Gains at the chosen settings",
        GAINS,
        "comparisons:gains",
        ("selection", not design.is_mnist),
    )


def experiments(design: Design) -> Iterator[Chart]:
    title = "What each experiment gains"
    yield Chart(
        "experiments-gains", title, GAINS, "comparisons:gains", ("experiments", not design.is_mnist)
    )
    names: dict[int, list[str]] = {}
    for entry in design.parts["experiments"].entries(Context(design.settings, 0)):
        names.setdefault(entry.run.rows, []).append(entry.variant)
    for rows in sorted(names):
        yield from overlays("experiments", names[rows], rows)


def polynomial(design: Design) -> Iterator[Chart]:
    degrees = design.degrees or range(1, HIGHEST_DEGREE + 1)
    for sweep, values in ("degree", degrees), ("lambda", design.settings.penalties):
        if len(values) > 1:
            yield validation_curve(f"polynomial-{sweep}", sweep, None)
    for model, whose in [("line", "a straight line"), ("flexible", "the highest degree")][
        : max(degrees)
    ]:
        yield learning_curve(f"polynomial-curve-{model}", whose, "polynomial", f"curve-{model}")
    own = [
        ("predictions", "The chosen model on the test rows", "predictions",
         "Dots far from the diagonal are large errors."),
    ]  # fmt: skip
    synthetic = [
        ("ten-points", "A line and a curve for ten points", "ten_points",
         "The curve hits every point. Follow it just past the last one."),
        ("polynomial-fits", "Degree 10 at three values of λ", "fits",
         "With no penalty the curve chases the noise. With too much, it misses the shape."),
        ("flattery", "Choosing on the test rows flatters", "selection_bias",
         "Left of the dotted line, the test error promised more than fresh data gave."),
    ]  # fmt: skip
    for name, title, function, caption in synthetic if design.is_mnist else own:
        yield Chart(name, title, caption, f"fitted_curves:{function}")


def mistakes(design: Design) -> Iterator[Chart]:
    caption = "Right answers lie on the diagonal. Any other cell is a confusion of two classes."
    if design.shape.classes > MOST_CLASSES_SHOWN:
        caption += f" These are the {MOST_CLASSES_SHOWN} classes with the most mistakes."
    yield Chart("confusion", "Which classes get confused", caption, "pictures:confusion")
    if design.shape.image:
        caption = "Each has its true class, then the answer. Which would you have got right?"
        yield Chart("mistakes", "The first mistakes on the test set", caption, "pictures:mistakes")


def headline(design: Design) -> Iterator[Chart]:
    side = "left" if design.shape.metric == "rmse" else "right"
    caption = f"Further {side} is better. A bar shows where the score on new data may well lie."
    yield Chart("estimates", "Scores on unseen rows", caption, "comparisons:estimates")
    if design.shape.classes:
        yield from mistakes(design)


def cited(design: Design) -> Iterator[Chart]:
    caption = "See whether each published number (diamond) lies among our runs (dots)."
    yield Chart("cited-numbers", "The published numbers and ours", caption, "cited_figures:numbers")
    caption = "Each column is one image. Every epoch draws new distortions like these."
    yield Chart("cited-digits", "What the network is shown", caption, "cited_figures:digits")
    for name, title, names in [
        ("cited-distortions", "Test accuracy with distortions", DISTORTIONS),
        ("cited-dropout", "Test accuracy with dropout", DROPOUTS),
    ]:
        rows = cited_variants(design.settings.cited_recipes)[names[0]]["rows"]
        yield Chart(name, title, ENDS, "comparisons:by_epoch", ("cited", names, rows, "accuracy"))
    caption = "Dropout pays where a dot and its whole bar lie above the line."
    yield Chart(
        "cited-widths", "What dropout gains, by width", caption, "cited_figures:gain_by_width"
    )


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
    "headline": headline,
    "cited": cited,
}


def charts(design: Design) -> dict[str, list[Chart]]:
    groups = {part: list(GROUPS[part](design)) for part in design.among(*GROUPS)}
    if design.is_mnist and design.part_of_best_model:
        groups[design.part_of_best_model] += mistakes(design)
    return {part: group for part, group in groups.items() if group}


def pattern_of_names() -> str:
    """A regular expression for the name of every figure that any config can have."""
    settings = replace(EVERYTHING.settings, learning_rates=(0.1, 1.0), experiments={"any": {}})
    designs = [replace(EVERYTHING, settings=settings, is_mnist=flag) for flag in (True, False)]
    names = [chart.name for d in designs for group in charts(d).values() for chart in group]
    return "|".join(sorted({re.sub(r"-\d+$", r"-\\d+", name) for name in names}))
