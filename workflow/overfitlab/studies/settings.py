"""The part of the config that decides what is trained, with every `auto` filled in."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from overfitlab.models.network.recipe import Recipe
from overfitlab.models.polynomial.size import PENALTIES

type Length = Literal["short", "full"]
ROWS_OF_PATIENCE = 10_000  # the chapter's ten epochs, on its small subset
# The rate that suits each kind of hidden unit on MNIST. docs/experiments.md says how it was found.
USUAL_RATES = frozendict(sigmoid=0.5, tanh=0.25, relu=0.1)


@dataclass(frozen=True)
class Subset:
    rows: int
    epochs: int
    l2: float
    l1: float


@dataclass(frozen=True)
class Settings:
    small: Subset
    large: Subset
    base: Recipe  # without regularization; each subset brings its own epochs
    variants: tuple[str, ...]
    dropout: float
    patience: int | None  # None to suit the number of rows
    penalties: tuple[float, ...]
    dropouts: tuple[float, ...]
    widths: tuple[int, ...]
    learning_rates: tuple[float, ...]  # to choose from; empty if the base's is to be used
    classes: int
    experiments: dict[str, dict[str, Any]] = field(default_factory=dict)  # the user's
    varying_epochs: tuple[str, ...] = ()  # those of them that are about the number of epochs
    # Those that list values of one key: the key, and each variant's value.
    listed: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    claimed_splits: tuple[str, ...] = ()  # scored after each epoch, since a user's claim needs that
    fixed: tuple[str, ...] = ()  # those of init and learning_rate that the config sets
    sweeps_small: bool = True  # whether selection is repeated on the small subset
    pictured_seed: int | None = None  # whose weights are shown as images
    cited_recipes: Length = "short"

    def suiting(self, activation: str, rate: float) -> dict[str, Any]:
        """What `auto` means for other hidden units than the base's, which has this rate."""
        suited = {
            "learning_rate": round(
                rate * USUAL_RATES[activation] / USUAL_RATES[self.base.activation], 12
            ),
            "init": "scaled",  # large weights are the chapter's, and only sigmoids bear them
        }
        return {key: value for key, value in suited.items() if key not in self.fixed}

    @property
    def subsets(self) -> tuple[Subset, ...]:
        return (self.large,) if self.small.rows == self.large.rows else (self.small, self.large)

    @property
    def swept(self) -> tuple[Subset, ...]:
        return self.subsets if self.sweeps_small else (self.large,)

    def patience_at(self, rows: int) -> int:
        """An epoch of few rows has few steps, so more of them must pass to show a stall."""
        return self.patience or max(10, math.ceil(ROWS_OF_PATIENCE / rows))

    def sizes(self, rows: int | str | None) -> list[int]:
        """What `rows` stands for: a number, a subset's name, or if None both subsets."""
        if rows is None:
            return [subset.rows for subset in self.subsets]
        named = {"small": self.small.rows, "large": self.large.rows}
        return [named.get(str(rows)) or int(rows)]


# The chapter's own settings, and ours where it gives none. Claims are judged under these alone.
CHAPTER = Settings(
    small=Subset(rows=1000, epochs=400, l2=0.1, l1=0.1),
    large=Subset(rows=50_000, epochs=30, l2=5.0, l1=5.0),
    base=Recipe(hidden=(30,), init="large", cost="cross-entropy", learning_rate=0.5, batch_size=10),
    variants=("baseline", "l1", "l2", "dropout", "early-stop"),
    dropout=0.5,
    patience=None,
    penalties=PENALTIES,
    dropouts=(0.0, 0.1, 0.2, 0.3, 0.5),
    widths=(2, 5, 10, 30, 100),
    learning_rates=(),
    classes=10,
)
