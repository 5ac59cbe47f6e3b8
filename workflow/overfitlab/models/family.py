"""What every family of models offers. To add one, see docs/architecture.md."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from overfitlab.core.arrays import Array
from overfitlab.data.source import Shape
from overfitlab.models.contest import FAMILIES, PENALTY_FACTORS, Contest, Remedy
from overfitlab.models.problem import Fit, Model, Parameters, Problem
from overfitlab.stats.choice import tied_with_best

type Exported = tuple[dict[str, Any], dict[str, Any]]  # plain arrays, and what JSON must add


def family_named(name: str, contest: Contest | None = None) -> Any:
    return pkgutil.resolve_name(FAMILIES[name])(contest or Contest())


@dataclass(frozen=True)
class Family(ABC):
    contest: Contest
    title: ClassVar[str]  # as the page calls it

    def suits(self, shape: Shape) -> bool:
        return True

    def candidates(self, problem: Problem) -> Iterable[Parameters]:
        """The simplest first, since the first wins a tie."""
        return [{}]

    @abstractmethod
    def fit(self, problem: Problem, parameters: Parameters) -> Model:
        """On the training rows. It may stop early on the validation rows, if there are any."""

    def search(self, problem: Problem) -> list[Fit]:
        return [problem.scored(self.fit(problem, one), one) for one in self.candidates(problem)]

    def choose(self, fits: Sequence[Fit]) -> Fit:
        return fits[tied_with_best([fit.validation_error for fit in fits])[0]]

    def describe(self, parameters: Parameters) -> str:
        return ", ".join(f"{name} {value}" for name, value in parameters.items())


class SavedFamily(Family):
    """One whose models can be written to model.npz. Only such a one can win."""

    @abstractmethod
    def export(self, model: Any) -> Exported: ...

    @abstractmethod
    def open(self, arrays: Mapping[str, Array], about: Mapping[str, Any], inputs: int) -> Model:
        """Raises a ValueError if the arrays do not make a model of so many inputs."""

    def remedied(self, problem: Problem, parameters: Parameters, remedy: Remedy) -> Parameters:
        """With more terms, or another penalty. The same parameters if that cannot be done."""
        if remedy in PENALTY_FACTORS and "penalty" in parameters:
            return parameters | {"penalty": changed_penalty(parameters["penalty"], remedy)}
        return parameters


def changed_penalty(penalty: float, remedy: Remedy) -> float:
    """Ten times next to nothing is still nothing, so a stronger λ is at least 1."""
    changed = float(f"{penalty * PENALTY_FACTORS[remedy]:.6g}")
    return max(changed, 1.0) if remedy == "stronger-penalty" else changed


def while_improving(fits: Iterable[Fit]) -> list[Fit]:
    """Up to the first that is worse than the one before. The rest are never fitted."""
    found: list[Fit] = []
    for fit in fits:
        found.append(fit)
        if found[1:] and fit.validation_error > found[-2].validation_error:
            break
    return found
