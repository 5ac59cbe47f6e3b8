"""The kinds of figure that several studies declare."""

from collections.abc import Iterator

from overfitlab.studies.declare import Chart
lazy from overfitlab.studies.design import Design

MOST_CLASSES_SHOWN = 30
SWEEP_NAMES = {
    "l1": "L1's λ",
    "l2": "L2's λ",
    "dropout": "dropout rate",
    "width": "hidden units",
    "learning_rate": "learning rate",
    "degree": "degree",
    "lambda": "λ",
}
LEARNERS = {
    "baseline": ("the baseline", "No penalty keeps this network from fitting its training rows."),
    "l2": ("L2", "The penalty narrows the gap, at the price of a higher training error."),
    "narrow": ("the narrowest network", "With {} hidden units, it can hold only a simple rule."),
    "line": ("a straight line", "A line cannot follow a bend, however many rows it is given."),
    "flexible": ("the highest degree", "It can chase the noise of a few rows, but not of many."),
}
ENDS = "Compare where the curves end. A steep start may be cut off."
RISING = "A cost that turns upward means that the network grows sure of wrong answers."


def gains(name: str, title: str, study: str, design: Design) -> Chart:
    caption = "A dot right of the line is a gain. If its bar crosses the line, it could be chance."
    return Chart(name, title, caption, "comparisons:gains", (study, design.intervals))


def overlays(study: str, names: list[str], rows: int) -> Iterator[Chart]:
    for measure, caption in ("accuracy", ENDS), ("cost", RISING):
        name, title = f"{study}-{measure}-{rows}", f"Test {measure}, trained on {rows:,} rows"
        yield Chart(name, title, caption, "comparisons:by_epoch", (study, names, rows, measure))


def validation_curve(name: str, design: Design, sweep: str, rows: int | None) -> Chart:
    title = f"Error by {SWEEP_NAMES[sweep]}" + (f", on {rows:,} rows" if rows else "")
    caption = "A star marks what validation chose. " + (
        "Too small a rate learns too little, and too large a one overshoots."
        if sweep == "learning_rate"
        else "A wide gap is a sign of overfitting, and a high training error one of underfitting."
    )
    return Chart(name, title, caption, "error_curves:validation_curve", (design.data, sweep, rows))


def learning_curve(name: str, design: Design, study: str, model: str) -> Chart:
    whose, caption = LEARNERS[model]
    caption = caption.format(min(design.settings.widths))
    arguments = design.data, study, f"curve-{model}"
    drawing = "error_curves:learning_curve"
    return Chart(name, f"Learning curve of {whose}", caption, drawing, arguments)


def mistakes(design: Design) -> Iterator[Chart]:
    caption = "Right answers lie on the diagonal. Any other cell is a confusion of two classes."
    if design.shape.classes > MOST_CLASSES_SHOWN:
        caption += f" These are the {MOST_CLASSES_SHOWN} classes with the most mistakes."
    yield Chart("confusion", "Which classes get confused", caption, "pictures:confusion")
    if design.shape.image:
        caption = "Each has its true class, then the answer. Which would you have got right?"
        yield Chart("mistakes", "The first mistakes on the test set", caption, "pictures:mistakes")
