"""The vocabulary in which a study declares its runs, tables and figures."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from overfitlab.runs.run import Run
from overfitlab.studies.idle import without_idle
from overfitlab.studies.settings import Settings
lazy from overfitlab.studies.design import Design

type Data = Literal["mnist", "classes", "amounts"]
TRAIN_AND_TEST = ("train", "test")
# An experiment is a map of trainer parameters, with `rows` if it is for one size only. Built-in
# ones may also have `record`, `value`, and the fields of a Run.
type Experiments = Mapping[str, Mapping[str, Any]]
type Choices = Mapping[tuple[str, int], float]  # by sweep and rows


@dataclass(frozen=True)
class Entry:
    """A row of runs.csv: a run, under the name that one study gives it."""

    variant: str
    run: Run
    record: tuple[str, ...] = ()  # the splits to score after each epoch
    sweep: str | None = None  # a candidate in this sweep; its test scores are never shown
    value: float | None = None


@dataclass(frozen=True)
class Context:
    settings: Settings
    seed: int
    choices: Choices = frozendict()
    fold: int = 0

    def run(self, rows: int, **changes: Any) -> Run:
        """The unregularized run on the first rows, with these changes."""
        base, rate = self.settings.base, ("learning_rate", self.settings.large.rows)
        usual: dict[str, Any] = {
            "epochs": self.epochs(rows),
            "learning_rate": self.choices.get(rate, base.learning_rate),
        }
        if changes.get("activation", base.activation) != base.activation:
            usual |= self.settings.suiting(changes["activation"], usual["learning_rate"])
        others = {key: changes.pop(key) for key in ("expand", "members") if key in changes}
        if "init" in changes:  # or the network's init_sd would override it
            usual["init_sd"] = None
        recipe = without_idle(replace(base, **usual | changes))
        return Run(recipe, rows, self.seed, self.fold, **others)

    def epochs(self, rows: int) -> int:
        """A subset's own, or else the large one's updates within the small one's epochs."""
        small, large = self.settings.small, self.settings.large
        others = min(small.epochs, math.ceil(large.rows * large.epochs / rows))
        return {small.rows: small.epochs, large.rows: large.epochs}.get(rows, others)

    def entries(self, experiments: Experiments, **shared: Any) -> Iterator[Entry]:
        for name, own in experiments.items():
            changes = shared | dict(own)
            labels = {
                key: changes.pop(key) for key in ("record", "sweep", "value") if key in changes
            }
            for rows in self.settings.sizes(changes.pop("rows", None)):
                yield Entry(name, self.run(rows, **changes), **labels)


def no_runs(context: Context) -> Iterable[Entry]:
    return ()


class Chart(NamedTuple):
    name: str
    title: str
    caption: str  # what to see
    drawing: str  # module:function in report/figures
    arguments: tuple[Any, ...] = ()  # which that is given after the canvas and the evidence


@dataclass(frozen=True)
class Part:
    """A piece of a study whose results are gathered together, and can be asked for alone.

    It names files in three ways. `runs.csv` is its own. `variants/runs.csv` is another part's, if
    that runs, and `*/runs.csv` that of all which train. `data/…` and `tables/…` are shared.
    """

    name: str
    entries: Callable[[Context], Iterable[Entry]] = no_runs  # the runs that it trains
    seeds: str | tuple[int, ...] | None = None  # a key of seed_counts, its own, or None for all
    awaits: tuple[str, ...] = ()  # the parts whose choices its runs depend on
    when: Callable[[Design], object] = lambda design: True
    pieces: Mapping[str, tuple[str, ...]] = frozendict()  # of shared tables, and their sources
    tables: tuple[str, ...] = ()  # which are its alone
    figures: Callable[[Design], Iterable[Chart]] = lambda design: ()
    evidence: tuple[str, ...] = ()  # the files that its figures are drawn from
    compares: bool = False  # whether it keeps its methods' predictions, and chooses among them
    has_model: bool = False  # whether it can name the best model
    is_published: bool = False  # whether built-in claims are about its runs
    is_packed: bool = True  # whether a job may hold several of its runs
    study: str = ""


@dataclass(frozen=True)
class Study:
    """An item of the config's `studies`, and a value of the tables' column `study`."""

    name: str
    suits: tuple[Data, ...]
    parts: tuple[Part, ...]
    is_automatic: bool = False  # it runs when its parts are needed, and no config names it


CLASSES: tuple[Data, ...] = ("mnist", "classes")
DATA, CURVES = ("data/facts.json", "data/folds.npz"), ("runs.csv", "epochs.csv")
COMPARED = ("runs.csv", "predictions.npz", *DATA)
