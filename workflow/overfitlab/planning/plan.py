"""A validated config, and the jobs that follow from it."""

from dataclasses import dataclass
from functools import cached_property

from overfitlab.data.source import Shape
from overfitlab.planning.config import Config, Study
from overfitlab.studies import replay
from overfitlab.studies.parts import PARTS
from overfitlab.studies.settings import Settings

Schedule = dict[int, list[str]]  # for each seed, the parts that use it, in order


@dataclass(frozen=True)
class Plan:
    config: Config
    shape: Shape
    settings: Settings
    studies: tuple[Study, ...]

    @property
    def is_mnist(self) -> bool:
        return self.config.dataset == "mnist"

    @property
    def svm_sizes(self) -> tuple[int, ...]:
        return replay.CURVE_SIZES if self.config.svm and "replay" in self.studies else ()

    @property
    def has_model(self) -> bool:
        return "selection" in self.studies or self.shape.task == "regression"

    @property
    def study_of_best_model(self) -> str | None:
        return next((study for study in ("selection", "variants") if study in self.studies), None)

    @property
    def needs_data(self) -> bool:
        return bool(self.schedule) or not self.is_mnist

    @cached_property
    def schedule(self) -> Schedule:
        tuned = self.settings.learning_rates and self.shape.task == "classification"
        schedule: Schedule = {}
        for part in PARTS.values():
            if part.study in self.studies or (part.study == "tuning" and tuned):
                count = getattr(self.config.seed_counts, part.seed_count or "", None)
                for seed in [replay.SEED] if part.study == "replay" else self.config.seeds[:count]:
                    schedule.setdefault(seed, []).append(part.name)
        return schedule

    def up_to(self, part: str, seed: int) -> list[str]:
        return self.schedule[seed][: self.schedule[seed].index(part) + 1]

    def informing(self, decision: str) -> Schedule:
        """The parts that inform a decision, and those before them, which may own their runs."""
        last = {
            seed: name
            for seed, parts in self.schedule.items()
            for name in parts
            if PARTS[name].informs == decision
        }
        return {seed: self.up_to(name, seed) for seed, name in last.items()}
