"""The rows of model_curves.csv."""

from collections.abc import Iterator, Mapping
from typing import Any

from overfitlab.runs.outcomes import Evaluation
from overfitlab.stats.forecast import LearningCurve


def curve_rows(
    curves: Mapping[str, LearningCurve], evaluations: Mapping[str, Evaluation]
) -> Iterator[tuple[Any, ...]]:
    """Learning curves are of the test rows. A grid's, which is chosen by, is of validation rows."""
    for method, curve in curves.items():
        tested = curve.tested
        for rows, train_error, losses in reversed(curve.points):
            scores = tested.score(train_error), *tested.estimate(losses[0])
            yield method, "rows", round(rows), *scores, None
        for key, sweep in evaluations[method].sweeps.items() if method in evaluations else ():
            for value, *errors in sweep:
                is_best = value == evaluations[method].settings[key]
                yield method, key, str(value), *map(tested.score, errors), None, None, is_best
