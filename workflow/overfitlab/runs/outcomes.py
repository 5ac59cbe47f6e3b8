"""What the stages of a contest pass on besides predictions. Users' names stay as they are here,
whereas a published table must guard a spreadsheet against them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter

from overfitlab.core.files import reading, write_json
from overfitlab.models.winner import Winner
from overfitlab.stats.out_of_fold import Estimate


class Stored:
    def save(self, path: Path) -> None:
        write_json(path, TypeAdapter(type(self)).dump_python(self, mode="json"))

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading(path):
            return TypeAdapter(cls).validate_json(path.read_bytes())


@dataclass(frozen=True)
class Outcome(Stored):
    winner: Winner
    unused: list[str]  # the columns that a remedy took from it
    refits: bool
    rows: int  # that the saved model learns from
    importance: dict[str, Estimate]  # by column, the greatest first


@dataclass(frozen=True)
class Evaluation(Stored):
    """Of a user's estimator."""

    name: str
    failure: str = ""
    settings: dict[str, Any] = field(default_factory=dict)  # best on all folds' validation rows
    description: str = ""  # the estimator with those, as Python prints it
    has_own_inputs: bool = False  # whether it prepared the columns itself
    # For each key of its grid, with the others at their best: values, with their mean training
    # and validation errors. A setting that failed in any fold is missing.
    sweeps: dict[str, list[tuple[Any, float, float]]] = field(default_factory=dict)
