"""The headline of a user's data: how well each fold's chosen model does on its test rows."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.answers import Answers, FoldModel, joined, read_answers, write_answers
from overfitlab.core.arrays import Array, read_arrays
from overfitlab.core.choice import winners, with_errors
from overfitlab.core.diagnosis import measured_reference
from overfitlab.core.errors import UserError
from overfitlab.core.files import read_json
from overfitlab.core.folds import Folds
from overfitlab.core.tables import read_csv, where, write_csv
from overfitlab.core.uncertainty import Unseen
from overfitlab.data.source import SPLITS, Shape
from overfitlab.studies.headers import COLUMNS
from overfitlab.studies.words import network_setting

COLLAPSE = 0.2  # of a constant's error; choosing on few validation rows flatters them by less


def estimate(
    facts: Path,
    folds: Path,
    references: Path,
    headline: Path,
    predictions: Path,
    classes: Path,
    by_fold: Path,
    answers: Path,
    searched: bool,
    target_error: float | None,
    polynomials: Path | None = None,
    runs: list[Path] | None = None,
    details: list[Path] | None = None,
) -> None:
    """Of `runs` and `details`, the first has the methods, and any second those without suspects."""
    data, cells = read_json(facts), Folds(folds)
    tested = Unseen.of(cells, data["shape"]["metric"])
    own = read_answers(polynomials) if polynomials else {}
    for name, table, arrays in zip(
        ("network", "without-suspects"), runs or (), details or (), strict=False
    ):
        own[name] = chosen_networks(with_errors(read_csv(table)), read_arrays(arrays), tested, data)
    name, ours = next(iter(own.items()))
    methods = {name: ours} | read_answers(references) | own
    table = headline_of(methods, tested, data, searched, target_error)
    write_csv(table.reindex(columns=COLUMNS["headline"]), headline)
    write_answers(answers, {"ours": ours})

    predicted, names = joined(ours), np.array(data["classes"], object)
    rows = cells.tested()
    values = [names[y] if len(names) else y for y in (tested.y, predicted)]
    columns = zip(
        COLUMNS["predictions"], [cells.get("place")[rows], tested.fold, *values], strict=True
    )
    write_csv(pd.DataFrame(dict(columns)).sort_values(["row", "fold"]), predictions)
    write_csv(by_class(names, tested.y, predicted), classes)
    write_csv(pd.DataFrame(list(fold_rows(ours, cells, tested)), columns=COLUMNS["folds"]), by_fold)


def chosen_networks(
    runs: pd.DataFrame, details: dict[str, Array], tested: Unseen, facts: dict[str, Any]
) -> Answers:
    """Each fold's winner, with the fold's first seed."""
    best, found = winners(runs, facts), []
    if len(best) < facts["shape"]["folds"]:
        raise UserError("Every method diverged. Lower `network.learning_rate`.")
    for fold, variant in best.items():
        model = f"{variant}/{runs['n_train'].max()}/{fold}/"
        key = next(key for key in details if key.startswith(model))
        own = where(runs, variant=variant, n_train=runs["n_train"].max(), fold=fold)
        (run,) = where(own, seed=int(key.removeprefix(model))).itertuples()
        about = FoldModel(variant, network_setting(run), run.train_error, run.validation_error)
        found.append((tested.predicted(fold, details[key]), about))
    return found


def headline_of(
    methods: dict[str, Answers],
    tested: Unseen,
    facts: dict[str, Any],
    searched: bool,
    target: float | None,
) -> pd.DataFrame:
    """Validation flatters the model that it chose, so these are diagnosed by their test error."""
    losses = {name: tested.losses(joined(answers)) for name, answers in methods.items()}
    errors = {name: tested.error(own) for name, own in losses.items()}
    ours, shape = next(iter(losses.values())), Shape(**facts["shape"])
    rows: list[dict[str, Any]] = []
    tests, level = tested.effective_rows(ours), min(errors.values())
    trainings = shape.as_informative(shape.train_rows, tests)
    reference = measured_reference(
        level, errors["constant"], searched, target, bool(shape.classes), tests
    )
    for name, answers in methods.items():
        train, validation = np.mean([model[2:] for _, model in answers], axis=0)
        diagnosis = reference.diagnose(train, errors[name], trainings, tests)["diagnosis"]
        luck = reference.noise(
            (validation + errors[name]) / 2,
            tests,
            shape.as_informative(shape.validation_rows, tests),
        )
        collapses = errors[name] - validation > max(luck, COLLAPSE * errors["constant"])
        learns = tested.gain([losses[name]], [losses["constant"]], comparisons=1).low > 0
        if diagnosis == "good fit" and (collapses or shape.has_suspects or not learns):
            diagnosis = "unclear"
        value, low, high = tested.estimate(losses[name])
        gain = tested.gain([ours], [losses[name]], comparisons=1) if rows else (None,) * 3
        rows.append(
            {"metric": shape.metric, "estimate": value, "low": low, "high": high, "method": name}
            | {
                "diagnosis": None if name == "without-suspects" else diagnosis,
                "split_by": facts["split_by"],
            }
            | {"training": tested.score(train), "validation": tested.score(validation)}
            | dict(zip(("gain", "gain_low", "gain_high"), gain, strict=True))
            | {
                "collapses": collapses,
                "reference": tested.score(reference.level),
                "effective_rows": tests,
            }
        )
    return pd.DataFrame(rows)


def by_class(names: Array, y: Array, predicted: Array) -> pd.DataFrame:
    if not len(names):
        return pd.DataFrame(columns=COLUMNS["classes"])
    rows = {"rows": y, "found": y[y == predicted], "predicted": predicted}
    table = pd.DataFrame(
        {"class": names} | {k: np.bincount(v, minlength=len(names)) for k, v in rows.items()}
    )
    return table.assign(
        recall=100 * table["found"] / table["rows"],
        precision=100 * table["found"] / table["predicted"],
    )


def fold_rows(ours: Answers, cells: Folds, tested: Unseen) -> Any:
    for fold, (predicted, model) in enumerate(ours):
        own = tested.fold == fold
        alone = Unseen(tested.metric, tested.y[own], 0 * tested.fold[own], tested.unit[own])
        errors = model.train_error, model.validation_error, alone.error(alone.losses(predicted))
        sizes = (len(cells.members(fold, split)) for split in SPLITS)
        yield fold, *sizes, model.method, model.setting, *map(tested.score, errors)
