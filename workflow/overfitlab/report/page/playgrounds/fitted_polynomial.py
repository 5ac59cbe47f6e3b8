"""The lecture's polynomial, by degree, λ and number of rows."""

from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval

from overfitlab.core.schema import ERRORS, POWERS
from overfitlab.models.polynomial.size import HIGHEST_DEGREE
from overfitlab.report.page.playgrounds.parts import Axis, Control, Panel, Playground, State
from overfitlab.report.page.results import Results
from overfitlab.report.remedies import what_to_try
from overfitlab.report.words import brief
from overfitlab.studies.synthetic import CURVE_SIZES, DRAWS, PENALTIES, PLENTY, Synthetic, curve

DEGREES = range(1, HIGHEST_DEGREE + 1)
# In the order by which polynomial_states.csv is sorted.
CONTROLS = frozendict(
    draw=Control("New data", [f"draw {n + 1} of {DRAWS}" for n in range(DRAWS)], 0, "button"),
    rows=Control("Training rows", [f"{rows:,}" for rows in CURVE_SIZES], 0),
    degree=Control("Degree", [str(degree) for degree in DEGREES], HIGHEST_DEGREE - 1),
    penalty=Control("Penalty λ", [f"{penalty:,g}" for penalty in PENALTIES], 0),
)
SHAPE = [len(control.labels) for control in CONTROLS.values()]
ERROR = Axis("error", 0.002, 4, {0.01: "0.01", 0.1: "0.1", 1: "1"}, is_logarithmic=True)
TITLES = frozendict(degree="Error by degree", penalty="Error by λ", rows="Error by rows")
FIT = Panel(
    "The fit",
    Axis("x", -1, 1, {-1: "−1", 0: "0", 1: "1"}),
    Axis("y", -1.7, 2.5, {-1: "−1", 0: "0", 1: "1", 2: "2"}),
    {"points": "points", "truth": "guide", "fit": "ours"},
)


def polynomial(results: Results) -> Playground:
    table, source = results.table("polynomial_states"), Synthetic(results.design.seeds[0])
    errors = table[ERRORS].to_numpy().reshape(*SHAPE, 2)
    x, every = np.linspace(-1, 1, 101), list(CONTROLS)
    fits = polyval(x, table[POWERS].fillna(0).to_numpy().T).reshape(*SHAPE, len(x))
    draws = [source.draw(draw, PLENTY, evenly=True).train for draw in range(DRAWS)]
    points = [[FIT.dots(rows.x[:n, 0], rows.y[:n]) for n in CURVE_SIZES] for rows in draws]
    states = {
        "points": State(["draw", "rows"], points),
        "truth": State([], FIT.lines(x, curve(x))),
        "fit": State(every, FIT.lines(x, fits)),
    }
    texts = {error: map(brief, table[error]) for error in ERRORS}
    texts |= {"diagnosis": table["diagnosis"], "advice": map(advice, table.itertuples())}
    for name, values in texts.items():
        states[name] = State(every, np.reshape(list(values), SHAPE).tolist())
    panels = [FIT]
    for name in TITLES:
        panel, own = along(name, errors, source.reference.level)
        panels.append(panel)
        states |= own
    return Playground(CONTROLS, panels, states)


def along(name: str, errors: Any, noise: float) -> tuple[Panel, dict[str, State]]:
    """Both errors as this control moves and the others stay, with dots at the reader's place."""
    control, axis = CONTROLS[name], list(CONTROLS).index(name)
    places, others = np.arange(len(control.labels)), [key for key in CONTROLS if key != name]
    ticks = dict(enumerate(control.labels))
    shown = {float(place): ticks[place] for place in places[:: 3 if name == "degree" else 2]}
    looks = {"noise": "guide", "train": "ours dashed", "validation": "ours", "here": "here"}
    panel = Panel(
        TITLES[name],
        Axis(control.title, -0.4, places[-1] + 0.4, shown),
        ERROR,
        {f"{name}-{part}": look for part, look in looks.items()},
    )
    train, validation = np.moveaxis(errors, (-1, axis), (0, -1))
    here = places.reshape([-1 if dimension == axis else 1 for dimension in range(errors.ndim)])
    states = {
        "noise": State([], panel.lines([panel.x.low, panel.x.high], noise)),
        "train": State(others, panel.lines(places, train)),
        "validation": State(others, panel.lines(places, validation)),
        "here": State(list(CONTROLS), panel.dots(here, errors)),
    }
    return panel, {f"{name}-{part}": state for part, state in states.items()}


def advice(state: Any) -> str:
    """Only what the sliders still allow."""
    if state.diagnosis == "good fit":
        return "Both errors are near that of the noise alone."
    moves = {
        "more rows": state.n_train < CURVE_SIZES[-1] and "more rows",
        "fewer features": state.degree > 1 and "a lower degree",
        "more features": None,
        "a more flexible model": state.degree < HIGHEST_DEGREE and "a higher degree",
        "a higher λ": state.penalty < PENALTIES[-1] and "a higher λ",
    }
    return what_to_try(state.diagnosis, state.penalty, moves)
