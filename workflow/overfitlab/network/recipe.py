"""The trainer's parameters. A variant is a choice of these."""

from dataclasses import dataclass
from typing import Literal

Init = Literal["scaled", "large"]
Cost = Literal["cross-entropy", "quadratic"]


@dataclass(frozen=True)
class Recipe:
    hidden: tuple[int, ...] = (30,)
    init: Init = "scaled"
    cost: Cost = "cross-entropy"
    learning_rate: float = 0.5
    batch_size: int = 10
    epochs: int = 30
    l1: float = 0.0
    l2: float = 0.0
    dropout: float = 0.0
    patience: int | None = None
    penalize_biases: bool = False

    def overshoots(self, rows: int) -> bool:
        """Whether ηλ/n ≥ 1, so that a penalty throws weights past zero instead of towards it."""
        return self.learning_rate * max(self.l1, self.l2) >= rows
