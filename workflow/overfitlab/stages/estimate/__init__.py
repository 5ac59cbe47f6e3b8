"""The answers for a user's data, from each fold's predictions for its test rows."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from overfitlab.core.files import write_json
from overfitlab.core.schema import CHOSEN, COLUMNS
from overfitlab.core.tables import write_csv
from overfitlab.runs.evidence import Evidence
from overfitlab.stages.estimate import by_row, headline, more_rows
from overfitlab.stats.calibration import reliability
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
    curves = {name: more_rows.points_of(evidence, name) for name in (CHOSEN, *evidence.evaluations)}
    forecast = more_rows.forecast(curves[CHOSEN], tested, evidence.outcome.rows)
    first = first.join(
        pd.DataFrame([forecast], columns=["doubling", "doubling_low", "doubling_high"])
    )
    predictions = by_row.predictions_of(evidence, ours, tested)
    found = {
        "classes": by_row.by_class(facts.classes, ours, tested),
        "folds": by_row.by_fold(ours, evidence.folds, tested),
        "model_curves": more_rows.curve_rows(curves, evidence.evaluations, tested),
        "calibration": reliability(tested, stacked(ours)) if facts.classes else [],
    }
    frames = {name: pd.DataFrame(rows, columns=COLUMNS[name]) for name, rows in found.items()}
    frames |= {"headline": first.reindex(columns=COLUMNS["headline"]), "predictions": predictions}
    for file in tables:
        write_csv(frames[file.stem], file)
    write_json(reference, asdict(level))
    write_json(worst, by_row.worst_of(predictions, facts.classes))
