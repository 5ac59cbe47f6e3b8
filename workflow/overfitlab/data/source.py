"""What to read, and what was found. The Snakefile imports this, so it stays free of NumPy."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from overfitlab.core.errors import UserError
from overfitlab.core.messages import quoted
from overfitlab.core.schema import Metric

type Task = Literal["classification", "regression"]


@dataclass(frozen=True)
class Source:
    """The config keys that say how to read and split a data set."""

    dataset: str  # a name in the catalog, or a path
    classes: tuple[str, ...] = ()  # those to keep; none for all
    label: str | None = None
    validation_dataset: str | None = None
    test_dataset: str | None = None
    task: Task | Literal["auto"] = "auto"
    metric: Metric | Literal["auto"] = "auto"
    ignore: tuple[str, ...] = ()  # columns to leave out
    keep: tuple[str, ...] = ()  # columns to use, though a check would leave them out
    categorical: tuple[str, ...] = ()  # columns that are categories, whatever they look like
    missing: tuple[str, ...] = ()  # further codes for an empty cell
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    group: str = "auto"  # auto, none, or the column that says whose a row is
    time: str = "auto"  # auto, none, or the column that orders the rows
    folds: int | None = None  # None for auto
    split_seed: int = 0

    def check_classes(self, known: Collection[str]) -> None:
        if unknown := [name for name in self.classes if name not in known]:
            there = quoted(known, 12)
            raise UserError(f"Config key `classes` has {quoted(unknown)}, but there are {there}.")
        if len(set(self.classes)) == 1:
            raise UserError("Config key `classes` has one class. Name two or more to tell apart.")

    @property
    def files(self) -> dict[str, str]:
        keys = ("dataset", "validation_dataset", "test_dataset")
        return {key: name for key in keys if (name := getattr(self, key))}


@dataclass(frozen=True)
class Shape:
    """All that planning needs to know of a data set. Sizes are means over the folds."""

    task: Task
    train_rows: int
    validation_rows: int
    test_rows: int
    inputs: int  # after encoding
    classes: int  # 0 for regression
    pixels: bool  # whether the inputs are kept as bytes
    image: tuple[int, ...] | None  # (height, width) or (height, width, channels), where known
    folds: int = 1
    metric: Metric = "accuracy"
    views: tuple[str, ...] = ()  # those of schema.VIEWS that this table has
    numeric: int = 0  # of the inputs; the rest are one-hot

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.train_rows, self.validation_rows, self.test_rows

    @property
    def metric_of_labels(self) -> Metric:
        """For the chapter's studies, whose runs keep their labels and not their probabilities."""
        return "accuracy" if self.metric == "auc" else self.metric

    def as_informative(self, rows: int, tests: float) -> float:
        """How many independent rows these are worth, if all test rows together are worth `tests`.

        With folds, the test rows are the whole table, so no other set can be worth more.
        """
        share = rows / self.test_rows
        return tests * (min(share, 1) if self.folds > 1 else share)

    def rows_of(self, asked: int, available: int) -> int:
        """Folds differ a little in size, so `train_rows` stands for all that one has."""
        return available if asked == self.train_rows else min(asked, available)
