"""The vocabulary in which studies ask for runs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from overfitlab.runs.run import Run
from overfitlab.studies.settings import Settings, Subset

TRAIN_AND_TEST = ("train", "test")


@dataclass(frozen=True)
class Entry:
    """A row of runs.csv: a run, under the name that one study gives it."""

    variant: str
    run: Run
    monitor: tuple[str, ...] = ()  # the splits to score after each epoch
    sweep: str | None = None  # a candidate in this sweep; its test scores are never shown
    value: float | None = None


@dataclass(frozen=True)
class Context:
    settings: Settings
    seed: int
    choices: Mapping[str, float] = field(default_factory=dict)  # by choice_key

    def run(self, subset: Subset, **changes: Any) -> Run:
        """The unregularized run on a subset, with these changes to its recipe."""
        base, rate = self.settings.base, choice_key("learning_rate", self.settings.large.rows)
        usual: dict[str, Any] = {
            "epochs": subset.epochs,
            "learning_rate": self.choices.get(rate, base.learning_rate),
        }
        recipe = replace(base, **usual | changes)
        recipe = recipe if recipe.hidden else replace(recipe, dropout=0.0)  # nothing to drop
        return Run(recipe, subset.rows, self.seed)


def choice_key(sweep: str, rows: int) -> str:
    return f"{sweep} at n = {rows}"


@dataclass(frozen=True)
class Part:
    """A piece of a study that makes one job for each of its seeds."""

    name: str
    study: str
    entries: Callable[[Context], Iterable[Entry]]
    seed_count: str | None = None  # a key of the config's seed_counts; None for all seeds
    informs: str | None = None  # the decision that is made from its runs
    awaits: str | None = None  # the decision that its runs depend on
