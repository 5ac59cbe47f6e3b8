"""The chosen model's predictions: row by row, class by class and fold by fold."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.schema import COLUMNS, SPLITS
from overfitlab.data.folds import Folds
from overfitlab.runs.evidence import Evidence
from overfitlab.stats import metrics
from overfitlab.stats.out_of_fold import OutOfFold
from overfitlab.stats.predictions import Predictions, joined, stacked

WORST = 5


def predictions_of(evidence: Evidence, ours: list[Predictions], tested: OutOfFold) -> pd.DataFrame:
    folds, names = evidence.folds, np.array(evidence.facts.classes, object)
    y, predicted = tested.y, joined(ours)
    outputs = stacked(ours) if len(names) else predicted
    answers = (names[y], names[predicted]) if len(names) else (y, predicted)
    columns = folds.get("place")[folds.tested()], tested.fold, *answers, metrics.costs(y, outputs)
    table = dict(zip(COLUMNS["predictions"], columns, strict=True))
    table |= {f"probability_{name}": outputs[:, number] for number, name in enumerate(names)}
    return pd.DataFrame(table).sort_values(["row", "fold"])


def worst_of(predictions: pd.DataFrame, classes: list[str]) -> list[dict[str, Any]]:
    """The mistakes that cost most, for classes with the probability that the true one was given."""
    wrong = predictions[predictions["label"] != predictions["predicted"]]
    rows = wrong.sort_values("cost", ascending=False, kind="stable").drop_duplicates("row")
    return [
        {key: row[key] for key in ("row", "label", "predicted")}
        | {"probability": row[f"probability_{row['label']}"] if classes else None}
        for row in rows[:WORST].to_dict("records")
    ]


def by_class(names: list[str], ours: list[Predictions], tested: OutOfFold) -> dict[str, Any]:
    if not names:
        return {}
    y, predicted = tested.y, joined(ours)
    rows, said, found = (
        pd.Series(np.bincount(own, minlength=len(names)))
        for own in (y, predicted, y[y == predicted])
    )
    counts = {"class": names, "rows": rows, "found": found, "predicted": said}
    return counts | {"recall": 100 * found / rows, "precision": 100 * found / said}


def by_fold(ours: list[Predictions], folds: Folds, tested: OutOfFold) -> Iterator[Any]:
    for model in ours:
        y = tested.y[tested.fold == model.fold]
        test = metrics.error(tested.metric, y, model.under(tested.metric))
        errors = np.array([model.train_error, model.validation_error, test])
        sizes = (len(folds.members(model.fold, split)) for split in SPLITS)
        yield (
            model.fold,
            *sizes,
            model.variant,
            model.setting,
            *metrics.score(tested.metric, errors),
        )
