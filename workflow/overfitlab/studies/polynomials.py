"""The study `polynomial`: the lecture's, on synthetic data, or that of a user's amounts."""

from collections.abc import Iterator
from dataclasses import replace

from overfitlab.studies import charts
from overfitlab.studies.declare import Chart, Part, Study
lazy from overfitlab.studies.design import Design


def error_curves(design: Design) -> Iterator[Chart]:
    for sweep, values in ("degree", design.degrees), ("lambda", design.settings.penalties):
        if len(values) > 1:
            yield charts.validation_curve(f"polynomial-{sweep}", design, sweep, None)
    for model in ("line", "flexible") if max(design.degrees) > 1 else ("line",):
        yield charts.learning_curve(f"polynomial-curve-{model}", design, "polynomial", model)


def lecture_figures(design: Design) -> Iterator[Chart]:
    yield from error_curves(design)
    for name, title, drawing, caption in [
        ("ten-points", "A line and a curve for ten points", "ten_points",
         "The curve hits every point. Follow it just past the last one."),
        ("polynomial-fits", "Degree 10 at three values of λ", "fits",
         "With no penalty the curve chases the noise. With too much, it misses the shape."),
        ("flattery", "Selection bias from choosing on the test rows", "selection_bias",
         "Left of the dotted line, the test error promised more than fresh data gave."),
    ]:  # fmt: skip
        yield Chart(name, title, caption, f"fitted_curves:{drawing}")


FITS = ("tables/polynomial.csv",)
PIECES = frozendict(selection=FITS, learning_curves=FITS, diagnosis=FITS)
DRAWN = (*FITS, "tables/polynomial_points.csv", *(f"{table}.csv" for table in PIECES))
LECTURE = Part(
    "polynomial",
    pieces=PIECES,
    tables=("polynomial", "polynomial_points", "polynomial_states", "ten_points"),
    figures=lecture_figures,
    evidence=(*DRAWN, "tables/ten_points.csv"),
)
OWN = replace(
    LECTURE,
    pieces=PIECES | {"diagnosis": (*FITS, "models/reference.json", "data/facts.json")},
    tables=("polynomial", "polynomial_points"),
    figures=error_curves,
    evidence=(*DRAWN, "data/facts.json"),
)
STUDIES: tuple[Study, ...] = (
    Study("polynomial", ("mnist",), (LECTURE,)),
    Study("polynomial", ("amounts",), (OWN,)),
)
