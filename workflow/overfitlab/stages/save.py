"""Save the model that validation chose.

Stored runs hold no weights, which can outweigh the data many times. Training gives the same bits
again, so the one model that is needed is made here.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from overfitlab.core.arrays import read_arrays
from overfitlab.core.errors import UserError
from overfitlab.core.files import read_json
from overfitlab.core.rows import Rows
from overfitlab.core.tables import read_csv, records, where
from overfitlab.models import saved

Model = tuple[str, dict[str, Any], dict[str, Any]]  # its kind, arrays and description


def save(
    facts: Path,
    encoder: Path,
    train: Path,
    validation: Path,
    candidates: Path,
    model: Path,
    details: Path | None = None,
) -> None:
    data = read_json(facts) | {"encoder": read_json(encoder)}
    if details:
        kind, arrays, description = best_network(data, train, validation, candidates, details)
    else:
        kind, arrays, description = best_polynomial(data, train, candidates)
    saved.save(model, kind, arrays, data, description)


def best_network(
    data: dict[str, Any], train: Path, validation: Path, comparisons: Path, details: Path
) -> Model:
    from overfitlab.runs.bundle import RUN
    from overfitlab.runs.execute import Fold, examples

    for best in records(where(read_csv(comparisons), winner=True)):
        run = RUN.validate_json(
            read_arrays(details)[f"{best['variant']}/{best['n_train']}/run"].item()
        )
        held_out = {"validation": examples(Rows.load(validation))}
        network = (
            Fold(Rows.load(train), held_out, data["shape"]["classes"]).fit({run: ()})[0][0].network
        )
        arrays: dict[str, Any] = {}
        for depth, (w, b) in enumerate(zip(network.weights, network.biases, strict=True)):
            arrays |= {f"w{depth}": w, f"b{depth}": b}
        description = {key: best[key] for key in ("variant", "setting", "n_train")}
        return "network", arrays, description | {"seed": run.seed}
    raise UserError("Every method diverged. Lower `network.learning_rate`.")


def best_polynomial(data: dict[str, Any], train: Path, fits: Path) -> Model:
    from overfitlab.models.polynomial import fit

    (best,) = records(where(read_csv(fits), sweep="lambda").dropna(subset="test_error"))
    rows = Rows.load(train).first(best["n_train"])
    model = fit(rows, best["degree"], best["penalty"], data["numeric_inputs"])
    return "polynomial", asdict(model), {key: best[key] for key in ("degree", "penalty", "n_train")}
