"""The interval of the difference between a claim's two sides: over seeds, or over rows too."""

import re
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.schema import Metric
from overfitlab.runs.evidence import Evidence
from overfitlab.stats.intervals import Interval, across_folds, interval
from overfitlab.studies.claims import Claim, Quantity

TEST_SCORES: dict[str, Metric] = {
    "test_accuracy": "accuracy",
    "test_balanced_accuracy": "balanced-accuracy",
}
# Takes a column for each side, by seed and fold. None means that these rows give no interval.
type Difference = Callable[[Claim, pd.DataFrame], Interval | None]


def over_seeds(_: Claim, pairs: pd.DataFrame) -> Interval:
    return interval(pairs["first"] - pairs["second"])


def over_rows(
    evidence: Evidence, sizes: Mapping[str, int], claim: Claim, pairs: pd.DataFrame
) -> Interval | None:
    """Test scores are compared row by row, as gains are. Other measures have one value a run."""
    quantities, folds = list(claim.quantities), pairs.index.get_level_values("fold").nunique()
    expression, *others = {quantity.expression.strip() for quantity in quantities}
    if expression in TEST_SCORES and not others and folds == evidence.facts.shape.folds:
        return from_predictions(evidence, sizes, claim, pairs, TEST_SCORES[expression])
    names = {name for quantity in quantities for name in quantity.names}
    held_out = [name for name in names if re.search("test|validation", name)]
    variance, tested = 0.0, evidence.test_rows()
    if held_out and all(quantity.is_percentage for quantity in quantities):
        variance = tested.least_variance
        if folds == 1:  # as if a cluster were all right or all wrong, and the sides independent
            shares = pairs.mean().clip(0, 100)
            variance += (shares * (100 - shares)).sum() / tested.clusters
    elif held_out and folds == 1:
        return None
    return across_folds(pairs["first"] - pairs["second"], variance)


def from_predictions(
    evidence: Evidence, sizes: Mapping[str, int], claim: Claim, pairs: pd.DataFrame, metric: Metric
) -> Interval:
    tested = evidence.test_rows(metric)

    def scores(side: str | float, less: str | None = None) -> Array:
        """Row by row: 100 if right and 0 if wrong, or the difference of two such, or a bound."""
        if less:
            return np.asarray(scores(side) - scores(less))
        if not isinstance(side, str):
            return np.array(side)
        quantity = Quantity.parse(side)
        runs = evidence.predictions_of(quantity.study, quantity.variant, quantity.size(sizes))
        return 100 - tested.losses_by_seed(r for r in runs if (r.seed, r.fold) in pairs.index)

    ours, theirs = (100 - scores(*side) for side in claim.sides)
    return Interval(*tested.gain(ours, theirs), len(pairs))
