"""The answers for a user's data, from each fold's predictions for its test rows."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from overfitlab.core.files import write_json
from overfitlab.core.schema import CHOSEN, COLUMNS
from overfitlab.core.tables import write_csv
from overfitlab.runs.evidence import Evidence
from overfitlab.stages.estimate import by_row, curve_table, headline
from overfitlab.stats.calibration import reliability
from overfitlab.stats.forecast import LearningCurve
from overfitlab.stats.predictions import stacked


def estimate(
    files: list[Path],
    tables: list[Path],
    reference: Path,
    worst: Path,
    target_error: float | None,
) -> None:
    evidence = Evidence(files)
    facts, ours = evidence.facts, evidence.chosen()[CHOSEN]
    tested = evidence.test_rows(facts.shape.metric)
    first, level = headline.table_of(evidence, target_error)
    curves = {
        name: LearningCurve.of((one for one in evidence.predictions if one.method == name), tested)
        for name in (CHOSEN, *evidence.evaluations)
    }
    first = for_the_saved_model(first, curves[CHOSEN], evidence.outcome.rows)
    predictions = by_row.predictions_of(evidence, ours, tested)
    found = {
        "classes": by_row.by_class(facts.classes, ours, tested),
        "folds": by_row.by_fold(ours, evidence.folds, tested),
        "model_curves": curve_table.curve_rows(curves, evidence.evaluations),
        "calibration": reliability(tested, stacked(ours)) if facts.classes else [],
    }
    frames = {name: pd.DataFrame(rows, columns=COLUMNS[name]) for name, rows in found.items()}
    frames |= {"headline": first.reindex(columns=COLUMNS["headline"]), "predictions": predictions}
    for file in tables:
        write_csv(frames[file.stem], file)
    write_json(reference, asdict(level))
    write_json(worst, by_row.worst_of(predictions, facts.classes))


def for_the_saved_model(table: pd.DataFrame, curve: LearningCurve, rows: int) -> pd.DataFrame:
    """The first row's interval allows for its further rows, and that row gets the forecast."""
    _, low, high = curve.estimate(rows)
    cells = {"low": low, "high": high}
    if curve.tested.metric == "auc":
        cells |= {"auc_low": low, "auc_high": high}
    cells["doubling"], cells["doubling_low"], cells["doubling_high"] = curve.gain(rows, 2 * rows)
    first, *others = table.to_dict("records")
    return pd.DataFrame([first | cells, *others])
