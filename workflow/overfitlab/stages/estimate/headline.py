"""Each method's score with its interval, its diagnosis, and how the chosen model compares."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.schema import NEW_ROWS
from overfitlab.data.source import Shape
from overfitlab.runs.evidence import Evidence
from overfitlab.stats.diagnosis import Reference, measured_reference
from overfitlab.stats.out_of_fold import OutOfFold
from overfitlab.stats.predictions import Predictions

# Of a constant's error. Selection bias alone leaves the test error less far above validation's.
COLLAPSE = 0.2


def table_of(evidence: Evidence, target: float | None) -> tuple[pd.DataFrame, Reference]:
    facts, methods = evidence.facts, evidence.chosen()
    views = [view_row(view, methods.pop(view), evidence) for view in facts.shape.views]
    if facts.classes:
        # One class for all folds. Of even ones, a fold's commonest is its test rows' rarest.
        commonest = np.argmax(facts.class_counts["train"])
        methods["constant"] = [
            replace(one, predicted=np.full_like(one.predicted, commonest))
            for one in methods["constant"]
        ]
    tested = evidence.test_rows(facts.shape.metric)
    table, level = headline_of(methods, tested, facts.shape, target, facts.doubts_leaks)
    table = pd.DataFrame([*table.to_dict("records"), *views])
    table["split_by"] = np.where(table["method"] == NEW_ROWS, "rows", facts.split_by)
    return table, level


def headline_of(
    methods: dict[str, list[Predictions]],
    tested: OutOfFold,
    shape: Shape,
    target: float | None,
    may_leak: bool = False,
) -> tuple[pd.DataFrame, Reference]:
    """A row for each method, and the reference level by which the first was diagnosed.

    A chosen model's validation error has selection bias, so the diagnosis takes its test error.
    """
    losses = {name: tested.losses_by_seed(models) for name, models in methods.items()}
    errors = {name: tested.error(own[0]) for name, own in losses.items()}
    ours, trivial, rows, levels = next(iter(losses.values())), errors["constant"], [], []
    tests, ranked = tested.effective_rows(ours[0]), replace(tested, metric="auc")
    trainings, validations = (shape.as_informative(n, tests) for n in shape.sizes[:2])
    lowest, is_percent = min(errors.values()), bool(shape.classes)
    reference = measured_reference(lowest, trivial, True, target, is_percent, tests)
    for name, models in methods.items():
        train, validation = np.mean([(m.train_error, m.validation_error) for m in models], axis=0)
        noise = reference.noise((validation + errors[name]) / 2, tests, validations)
        collapses = errors[name] - validation > max(noise, COLLAPSE * trivial)
        # These speak against a good fit, however close the errors are.
        level = reference
        if collapses or may_leak:
            level = replace(reference, doubt="collapse" if collapses else "leak")
        elif not (reference.doubt or tested.gain(losses[name], losses["constant"]).low > 0):
            level = replace(reference, doubt="few rows")
        levels.append(level)
        value, low, high = tested.estimate(losses[name][0])
        row = {"metric": shape.metric, "estimate": value, "low": low, "high": high, "method": name}
        row |= {"training": tested.score(train), "validation": tested.score(validation)}
        row |= {"collapses": collapses, "reference": tested.score(reference.level)}
        # Easy test rows must not make a model fall short of a level that it set itself.
        found = level.diagnose(min(train, errors[name]), errors[name], trainings, tests)
        row |= {"diagnosis": found["diagnosis"], "doubt": found["doubt"], "effective_rows": tests}
        if losses[name] is not ours:
            row["gain"], row["gain_low"], row["gain_high"] = tested.gain(ours, losses[name])
        if all(len(model.probabilities) for model in models):
            auc = ranked.estimate(ranked.losses_by_seed(models)[0])
            row["auc"], row["auc_low"], row["auc_high"] = auc
        rows.append(row)
    return pd.DataFrame(rows), levels[0]


def view_row(view: str, models: list[Predictions], evidence: Evidence) -> dict[str, Any]:
    """It answers another question than the headline does, so it has no diagnosis and no gain."""
    tested = evidence.test_rows(evidence.facts.shape.metric, view)
    value, low, high = tested.estimate(tested.losses_by_seed(models)[0])
    return {"metric": tested.metric, "estimate": value, "low": low, "high": high, "method": view}
