"""The winner of a contest: how validation rows choose it, and how it is fitted to any rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import AVERAGE
from overfitlab.models.average import Average, greedy_weights, zeroed
from overfitlab.models.contest import Contest, Remedy
from overfitlab.models.family import family_named
from overfitlab.models.polynomial.search import standard_error
from overfitlab.models.problem import Parameters, Problem
from overfitlab.stats import metrics
from overfitlab.stats.choice import tied_with_best

TIE = 0.5  # standard errors, within which the simpler model wins


class Finalist(NamedTuple):
    """The best of one family."""

    parameters: Parameters
    outputs: Array  # for the validation rows


@dataclass(frozen=True)
class Member:
    family: str
    parameters: Parameters
    weight: float = 1.0


@dataclass(frozen=True)
class Winner:
    members: tuple[Member, ...]
    unused: tuple[int, ...] = ()  # columns, by their numbers

    @property
    def name(self) -> str:
        return AVERAGE if self.members[1:] else self.members[0].family

    @property
    def setting(self) -> str:
        said = []
        for member in self.members:
            family = family_named(member.family)
            share = f"{member.weight:.0%} of " if self.members[1:] else ""
            own = family.describe(member.parameters)
            said.append(share + family.title + (f" ({own})" if own else ""))
        return "; ".join(said)

    def fit(self, problem: Problem, contest: Contest, known: Sequence[Any] = ()) -> Average:
        """`known` has the (family, parameters, model) that are fitted to these rows already."""
        unused = np.flatnonzero(np.isin(problem.sources, self.unused)).tolist()  # type: ignore[arg-type]
        problem, models = problem.with_inputs(partial(zeroed, inputs=unused)), []
        for member in self.members:
            same = [m for *key, m in known if key == [member.family, member.parameters]]
            family = family_named(member.family, contest)
            models.append(
                same[0] if same and not unused else family.fit(problem, member.parameters)
            )
        kinds, weights = zip(*((m.family, m.weight) for m in self.members), strict=True)
        return Average(kinds, models, weights, problem.classes, unused)

    def remedied(self, problem: Problem, remedy: Remedy, reliance: Mapping[int, float]) -> Winner:
        """With fewer columns, it keeps the half that it relies on most. The other remedies change
        the member of an average that has the most weight."""
        if remedy == "fewer-columns":
            used = sorted(set(reliance) - set(self.unused), key=lambda c: (reliance[c], c))
            return replace(self, unused=(*self.unused, *used[: len(used) // 2]))
        lead = max(self.members, key=lambda member: member.weight)
        parameters = family_named(lead.family).remedied(problem, lead.parameters, remedy)
        members = (replace(m, parameters=parameters) if m is lead else m for m in self.members)
        return replace(self, members=tuple(members))


def has_average(finalists: Mapping[str, Finalist]) -> bool:
    return len(set(finalists) - {"constant"}) > 1


def average_of(finalists: Mapping[str, Finalist], y: Array) -> Winner:
    weights = greedy_weights([one.outputs for one in finalists.values()], y)
    named = zip(finalists.items(), weights.tolist(), strict=True)
    return Winner(tuple(Member(name, one.parameters, w) for (name, one), w in named if w))


def blended(winner: Winner, outputs: Mapping[str, Array]) -> Array:
    return np.asarray(sum(member.weight * outputs[member.family] for member in winner.members))


def choose_winner(finalists: Mapping[str, Finalist], y: Array) -> Winner:
    """By the cost on validation rows. The average is the least simple, and has its weights fitted
    to these very rows, so it must win by more than a hair."""
    entrants = [Winner((Member(name, one.parameters),)) for name, one in finalists.items()]
    if has_average(finalists):
        entrants.append(average_of(finalists, y))
    outputs = {name: one.outputs for name, one in finalists.items()}
    costs = [metrics.costs(y, blended(entrant, outputs)) for entrant in entrants]
    errors = np.nan_to_num([own.mean() for own in costs], nan=np.inf)
    margins = [TIE * standard_error(own - costs[errors.argmin()]) for own in costs]
    return entrants[tied_with_best(errors, np.array(margins))[0]]


def pooled(folds: Sequence[Mapping[str, Finalist]]) -> dict[str, Finalist]:
    """Each family on the validation rows of all folds, with the middle one of their choices."""
    return {
        name: Finalist(
            middle([fold[name].parameters for fold in folds]),
            np.concatenate([fold[name].outputs for fold in folds]),
        )
        for name in folds[0]
    }


def middle(choices: Sequence[Parameters]) -> Parameters:
    return sorted(choices, key=lambda one: list(numbers_in(one)))[len(choices) // 2]


def numbers_in(parameters: Parameters) -> Iterator[float]:
    for value in parameters.values():
        if isinstance(value, dict):
            yield from numbers_in(value)
        elif isinstance(value, int | float):
            yield value
