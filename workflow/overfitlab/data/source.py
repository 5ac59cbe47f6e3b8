"""What to read, and what was found. The Snakefile imports this, so it stays free of NumPy."""

from dataclasses import dataclass
from typing import Literal

Task = Literal["classification", "regression"]
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Source:
    """The config keys that say how to read a data set."""

    dataset: str  # a name in the catalog, or a path
    label: str | None = None
    test_dataset: str | None = None  # a second file that holds the test rows
    task: Task | Literal["auto"] = "auto"
    ignore: tuple[str, ...] = ()  # columns to leave out
    categorical: tuple[str, ...] = ()  # columns that are categories, whatever they look like
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    split_seed: int = 0


@dataclass(frozen=True)
class Shape:
    """All that planning needs to know of a data set."""

    task: Task
    train_rows: int
    validation_rows: int
    test_rows: int
    inputs: int  # after encoding
    classes: int  # 0 for regression
    pixels: bool  # whether the inputs are kept as bytes
    image: tuple[int, ...] | None  # (height, width) or (height, width, channels), where known
