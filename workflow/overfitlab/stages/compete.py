"""Hold the contest between the families of models, and put its winner through its trials."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.files import write_json
from overfitlab.core.schema import CHOSEN, COLUMNS
from overfitlab.core.tables import write_csv
from overfitlab.core.versions import versions_of
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.models.competition import Competition
from overfitlab.models.contest import REMEDIES, UNDONE, Contest
from overfitlab.models.heat import Findings
from overfitlab.runs.evidence import out_of_fold
from overfitlab.runs.outcomes import Outcome
from overfitlab.stats.out_of_fold import Estimate
from overfitlab.stats.predictions import read_predictions, write_predictions


def compete(
    facts: Path,
    folds: Path,
    predictions: Path,
    outcome: Path,
    importance: Path,
    remedies: Path,
    effort: Path,
    contest: Contest,
    threads: int = 1,
    selection: list[Path] | None = None,
) -> None:
    """`selection` has the predictions of that study, whose choices then stand for the networks."""
    competition = Competition(Folds(folds), Facts.load(facts).shape, contest)
    networks = (one for file in selection or () for one in read_predictions(file))
    selected = {one.fold: one.parameters for one in networks if one.is_chosen}
    findings = competition.run("", threads, selected)
    others = [fold for view in competition.shape.views for fold in competition.run(view, threads)]
    write_predictions(predictions, [one for fold in findings + others for one in fold.predictions])

    columns = importances(competition, findings)
    learned = len(competition.folds.members(competition.last_fold, "train"))
    learned = min(learned, contest.rows or learned)
    winner = competition.winner(findings)
    unused = [competition.folds.columns.names[column] for column in sorted(winner.unused)]
    Outcome(winner, unused, contest.refit, learned, columns).save(outcome)
    rows = [(name, *estimate) for name, estimate in columns.items()]
    write_csv(pd.DataFrame(rows, columns=COLUMNS["importance"]), importance)
    write_csv(pd.DataFrame(gains(competition, findings), columns=COLUMNS["remedies"]), remedies)
    versions = versions_of("numpy", "numba", "scikit-learn", "lightgbm")
    write_json(effort, {"seconds": {}, "machines": [{"versions": versions}]})


def gains(competition: Competition, findings: list[Findings]) -> Iterator[tuple[Any, ...]]:
    """On validation rows, since a user will choose by these. One that changes nothing has 0."""
    folds = competition.folds
    members = [folds.members(fold, "validation") for fold in range(len(folds))]
    rows = out_of_fold(folds, competition.shape.metric, members)
    plain = np.concatenate([fold.losses[CHOSEN] for fold in findings])
    tried = (*REMEDIES, UNDONE) if competition.contest.remedies else REMEDIES
    for remedy in tried:
        losses = np.concatenate([fold.losses.get(remedy, fold.losses[CHOSEN]) for fold in findings])
        is_tried = any(remedy in fold.losses for fold in findings)
        yield (
            remedy,
            *(rows.gain(losses[None], plain[None], len(tried)) if is_tried else (0, 0, 0)),
        )


def importances(competition: Competition, findings: list[Findings]) -> dict[str, Estimate]:
    """What the score loses when a column is shuffled."""
    folds, shuffles = competition.folds, [fold.shuffled for fold in findings]
    members = [folds.members(f, "validation")[own.rows] for f, own in enumerate(shuffles)]
    rows = out_of_fold(folds, competition.shape.metric, members)
    plain, found = np.concatenate([own.losses for own in shuffles]), {}
    for column in sorted({column for own in shuffles for column in own.by_column}):
        losses = np.concatenate([own.by_column.get(column, own.losses) for own in shuffles])
        found[folds.columns.names[column]] = rows.gain(plain[None], losses[None])
    return dict(sorted(found.items(), key=lambda item: -item[1].value))
