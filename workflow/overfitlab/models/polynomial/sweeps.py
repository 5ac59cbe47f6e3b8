"""Polynomials as rows of polynomial.csv: validation curves and learning curves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from overfitlab.models.polynomial.search import best_curve, error_of, form_of, solver_of
from overfitlab.models.problem import Fit, Problem

ALMOST_NO_PENALTY = 0.001
type Row = dict[str, Any]


def as_row(problem: Problem, fit: Fit, variant: str, **columns: Any) -> Row:
    names = {"study": "polynomial", "variant": variant}
    sizes = {"n_train": len(problem.train.y), "n_validation": len(problem.validation.y)}
    errors = {"train_error": fit.train_error, "validation_error": fit.validation_error}
    return names | sizes | fit.parameters | errors | {"model": fit.model} | columns


def fitted(problem: Problem, degree: int, penalty: float, plain: bool = True) -> Fit:
    parameters = {"degree": degree, "penalty": penalty, "plain": plain}
    model = solver_of(problem, parameters).at(penalty)
    return problem.scored(model, parameters, model.outputs(problem.train.x))


def sweep(problem: Problem, name: str, fits: Iterable[Fit], chosen: Fit) -> Iterator[Row]:
    """Of `degree` or `lambda`. Only the chosen fit is scored on the test rows."""
    for fit in fits:
        value = fit.parameters["penalty" if name == "lambda" else name]
        row = as_row(problem, fit, f"{name}={value!r}", sweep=name, value=value)
        if fit is chosen:
            row["test_error"] = problem.error(fit.model, problem.test)
        yield row


def search_rows(problem: Problem, fits: Sequence[Fit], winner: Fit) -> Iterator[Row]:
    """Each degree at its best λ, every λ at the chosen degree, and the constant."""
    constant, *curves = fits
    chosen = best_curve(curves)
    by_degree: dict[int, Fit] = {}
    for fit in chosen, *sorted(curves, key=error_of):
        by_degree.setdefault(fit.parameters["degree"], fit)
    yield from sweep(problem, "degree", (by_degree[d] for d in sorted(by_degree)), chosen)
    same_form = (fit for fit in curves if form_of(fit) == form_of(chosen))
    for row in sweep(problem, "lambda", same_form, chosen):
        yield row | {"winner": row["model"] is winner.model}
    test_error = problem.error(constant.model, problem.test)
    yield as_row(problem, constant, "constant", test_error=test_error, winner=constant is winner)


def curve_rows(problem: Problem, size: int, highest: int, plain: bool = True) -> Iterator[Row]:
    """The two learning curves' points at one size."""
    place = {"sweep": "rows", "value": size, "n_train": size}
    yield as_row(problem, fitted(problem, 1, 0.0, plain), "curve-line", **place)
    if highest > 1:
        flexible = fitted(problem, highest, ALMOST_NO_PENALTY, plain)
        yield as_row(problem, flexible, "curve-flexible", **place)
