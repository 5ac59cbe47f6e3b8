"""The headline of a user's data: how well each fold's chosen model does on its test rows."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
lazy from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from overfitlab.core.arrays import Array
from overfitlab.core.files import write_json
from overfitlab.core.schema import COLUMNS, NEW_ROWS, SPLITS
from overfitlab.core.tables import write_csv
from overfitlab.data.folds import Folds
from overfitlab.data.source import Shape
from overfitlab.runs.evidence import Evidence
from overfitlab.stats import metrics
from overfitlab.stats.diagnosis import Reference, measured_reference
from overfitlab.stats.out_of_fold import OutOfFold
from overfitlab.stats.predictions import Predictions, joined

# Of a constant's error. Selection bias alone leaves the test error less far above validation's.
COLLAPSE = 0.2


def estimate(
    files: list[Path],
    headline: Path,
    predictions: Path,
    classes: Path,
    by_fold: Path,
    reference: Path,
    searched: bool,
    target_error: float | None,
) -> None:
    """The first method in the files is ours."""
    evidence = Evidence(files)
    facts, cells, tested = evidence.facts, evidence.folds, evidence.test_rows()
    ours, *_ = (methods := evidence.chosen()).values()
    views = [view_row(view, methods.pop(view), evidence) for view in facts.shape.views]
    table, level = headline_of(
        methods, tested, facts.shape, searched, target_error, facts.doubts_leaks
    )
    table = pd.DataFrame([*table.to_dict("records"), *views])
    table["split_by"] = np.where(table["method"] == NEW_ROWS, "rows", facts.split_by)
    write_csv(table.reindex(columns=COLUMNS["headline"]), headline)
    write_json(reference, asdict(level))

    y, predicted, names = tested.y, joined(ours), np.array(facts.classes, object)
    rows = pd.DataFrame({"row": cells.get("place")[cells.tested()], "fold": tested.fold})
    rows["label"], rows["predicted"] = (
        (names[y], names[predicted]) if len(names) else (y, predicted)
    )
    write_csv(rows.sort_values(["row", "fold"]), predictions)
    write_csv(pd.DataFrame(by_class(names, y, predicted), columns=COLUMNS["classes"]), classes)
    write_csv(pd.DataFrame(fold_rows(ours, cells, tested), columns=COLUMNS["folds"]), by_fold)


def headline_of(
    methods: dict[str, list[Predictions]],
    tested: OutOfFold,
    shape: Shape,
    searched: bool,
    target: float | None,
    may_leak: bool = False,
) -> tuple[pd.DataFrame, Reference]:
    """A row for each method, and the reference level by which ours was diagnosed.

    A chosen model's validation error has selection bias, so the diagnosis takes its test error.
    """
    losses = {name: tested.losses_by_seed(models) for name, models in methods.items()}
    errors = {name: tested.error(own[0]) for name, own in losses.items()}
    ours, trivial, rows, levels = next(iter(losses.values())), errors["constant"], [], []
    tests = tested.effective_rows(ours[0])
    trainings, validations = (shape.as_informative(n, tests) for n in shape.sizes[:2])
    lowest, is_percent = min(errors.values()), bool(shape.classes)
    reference = measured_reference(lowest, trivial, searched, target, is_percent, tests)
    for name, models in methods.items():
        train, validation = np.mean([(m.train_error, m.validation_error) for m in models], axis=0)
        noise = reference.noise((validation + errors[name]) / 2, tests, validations)
        collapses = errors[name] - validation > max(noise, COLLAPSE * trivial)
        learns = tested.gain(losses[name], losses["constant"]).low > 0
        # These speak against a good fit, however close the errors are.
        is_doubtful = collapses or may_leak or not learns
        levels.append(replace(reference, trusted=False) if is_doubtful else reference)
        value, low, high = tested.estimate(losses[name][0])
        row = {"metric": shape.metric, "estimate": value, "low": low, "high": high, "method": name}
        row |= {"training": tested.score(train), "validation": tested.score(validation)}
        row |= {"collapses": collapses, "reference": tested.score(reference.level)}
        row["diagnosis"] = levels[-1].diagnose(train, errors[name], trainings, tests)["diagnosis"]
        if losses[name] is not ours:
            row["gain"], row["gain_low"], row["gain_high"] = tested.gain(ours, losses[name])
        rows.append(row | {"effective_rows": tests})
    return pd.DataFrame(rows), levels[0]


def view_row(view: str, models: list[Predictions], evidence: Evidence) -> dict[str, Any]:
    """It answers another question than the headline does, so it has no diagnosis and no gain."""
    tested = evidence.test_rows(view=view)
    value, low, high = tested.estimate(tested.losses_by_seed(models)[0])
    return {"metric": tested.metric, "estimate": value, "low": low, "high": high, "method": view}


def by_class(names: Array, y: Array, predicted: Array) -> dict[str, Array]:
    if not (labels := range(len(names))):
        return {}
    counts = confusion_matrix(y, predicted, labels=labels)
    precision, recall, _, rows = precision_recall_fscore_support(
        y, predicted, labels=labels, average=None, zero_division=np.nan
    )
    found = {"class": names, "rows": rows, "found": counts.diagonal(), "predicted": counts.sum(0)}
    return found | {"recall": 100 * recall, "precision": 100 * precision}


def fold_rows(ours: list[Predictions], cells: Folds, tested: OutOfFold) -> Iterator[Any]:
    for model in ours:
        test = metrics.error(tested.metric, tested.y[tested.fold == model.fold], model.predicted)
        scores = metrics.score(
            tested.metric, np.array([model.train_error, model.validation_error, test])
        )
        sizes = (len(cells.members(model.fold, split)) for split in SPLITS)
        yield model.fold, *sizes, model.variant, model.setting, *scores
