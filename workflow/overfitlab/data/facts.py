"""What was found out about a data set, as every later stage takes it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from overfitlab.core.files import reading
from overfitlab.core.owner import Owner
from overfitlab.data.source import Shape

type Kind = Literal["remark", "warning", "left out", "encoding", "target outlier"]


@dataclass(frozen=True)
class Note:
    """Something that was done to the data. The headline repeats all but remarks and encodings."""

    text: str
    kind: Kind


class Notes(list[Note]):
    def add(self, text: str, kind: Kind = "remark") -> None:
        if Note(text, kind) not in self:
            self.append(Note(text, kind))

    def __str__(self) -> str:
        return " ".join(note.text for note in self)


@dataclass(frozen=True, kw_only=True)
class Facts:
    shape: Shape
    rows: int
    columns: int
    label: str | None
    classes: list[str]  # none for a continuous target
    class_counts: dict[str, list[int]]  # in each split of fold 0
    hashes: dict[str, str]
    given: list[str]  # the splits that came as files of their own
    split_by: str = "rows"  # the next six in short; Dependence explains them
    group: str | None = None
    by_stem: bool = False
    time: str | None = None
    by_order: bool = False
    copies: bool = False
    kept_group: str | None = None
    groups: int = 0
    leaks: list[list[str]] = field(default_factory=list)  # each one's columns, which are left out
    kept_leaks: list[list[str]] = field(default_factory=list)  # and those that stay in
    doubts_leaks: bool = False  # whether one stays in that the user has not vouched for
    outliers: list[float] = field(default_factory=list)  # of the target
    notes: list[Note] = field(default_factory=list)
    digest: str = ""  # of the folds
    origin: Owner | None = None

    @staticmethod
    def load(path: Path) -> Facts:
        with reading(path):
            return TypeAdapter(Facts).validate_json(path.read_bytes())

    def majority_error(self, split: str) -> float:
        """Of always answering the class that is most common in the training rows."""
        train, counts = self.class_counts["train"], self.class_counts[split]
        return 100 - 100 * counts[train.index(max(train))] / sum(counts)
