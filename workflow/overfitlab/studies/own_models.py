"""The study `models`: which model suits a user's data, how well it does, and what would help."""

from collections.abc import Iterator
from itertools import count

from overfitlab.core.schema import CHOSEN
from overfitlab.studies import charts
from overfitlab.studies.declare import DATA, Chart, Part, Study
lazy from overfitlab.studies.design import Design

ESTIMATED = ("headline", "predictions", "classes", "folds", "model_curves", "calibration")
CURVE = "If the test line is still moving at its right end, more rows should help."


def figures(design: Design) -> Iterator[Chart]:
    side = "left" if design.shape.metric == "rmse" else "right"
    caption = f"Further {side} is better. A bar shows where the score on new data may well lie."
    if design.shape.folds > 1:
        caption += " Each fold chooses anew, so the first score need not equal any other."
    yield Chart("estimates", "Scores on unseen rows", caption, "answers:estimates")
    title = "Learning curve of the chosen model"
    caption = f"{CURVE} The forecast is rough: one actual doubling often lands outside its range."
    yield Chart("learning-curve", title, caption, "answers:by_rows", (CHOSEN,))
    caption = "What the score loses when a column's cells are shuffled among held-out rows."
    yield Chart("importance", "The columns that the model relies on", caption, "answers:importance")
    if design.shape.classes:
        caption = "Near the diagonal, the probabilities can be taken at their word."
        yield Chart("calibration", "Probabilities and outcomes", caption, "answers:calibration")
        yield from charts.mistakes(design)
    else:
        title, caption = "The chosen model on the test rows", "Dots off the diagonal are errors."
        yield Chart("predictions", title, caption, "answers:against_truth")
    yield from of_estimators(design)


def of_estimators(design: Design) -> Iterator[Chart]:
    """Numbered, since a user's name may not suit a file."""
    numbers, caption = count(1), "A wide gap between the lines is a sign of overfitting."
    for name, keys in design.estimators.items():
        file, title = f"estimator-{next(numbers)}", f"Learning curve of {name}"
        yield Chart(file, title, CURVE, "answers:by_rows", (name,))
        for key in keys:
            file, title = f"estimator-{next(numbers)}", f"{name}, by {key}"
            yield Chart(file, title, caption, "answers:by_setting", (name, key))


PART = Part(
    "models",
    tables=(*ESTIMATED, "importance", "remedies"),
    figures=figures,
    evidence=(
        *(f"tables/{name}.csv" for name in ESTIMATED),
        "predictions.npz",
        "outcome.json",
        *DATA,
    ),
    has_model=True,
)
STUDY: Study = Study("models", ("classes", "amounts"), (PART,))
