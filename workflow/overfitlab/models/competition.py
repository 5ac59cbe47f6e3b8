"""The contest over all folds, and the choice of the model to save."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import scipy.linalg  # noqa: F401 (so that its BLAS is among those that are limited below)
from threadpoolctl import threadpool_limits

from overfitlab.data.folds import FINAL, Folds, Turn
from overfitlab.data.source import Shape
from overfitlab.models.average import Average
from overfitlab.models.contest import FAMILIES, Contest
from overfitlab.models.family import family_named
from overfitlab.models.heat import Findings, Heat
from overfitlab.models.problem import Parameters, Problem
from overfitlab.models.winner import Winner, choose_winner, pooled


@contextmanager
def undisturbed() -> Iterator[None]:
    """Each fit gets one thread, so that the number of cores changes no sum."""
    with threadpool_limits(1), warnings.catch_warnings():
        # These speak of unfinished or lopsided fits, which the validation rows judge.
        warnings.simplefilter("ignore", UserWarning)
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


@dataclass(frozen=True)
class Competition:
    folds: Folds
    shape: Shape
    contest: Contest

    @property
    def entrants(self) -> list[str]:
        if named := self.contest.families:
            return [name for name in FAMILIES if name in ("constant", *named)]
        return [name for name in FAMILIES if family_named(name, self.contest).suits(self.shape)]

    @property
    def last_fold(self) -> Turn:
        """The one whose training rows the saved model learns from."""
        return FINAL if self.contest.refit else 0

    def problem(self, fold: Turn, view: str = "") -> Problem:
        folds = Folds(self.folds.source, view) if view else self.folds
        return Problem.of(folds, fold, self.shape, self.contest.rows)

    def run(
        self, view: str = "", threads: int = 1, selected: Mapping[int, Parameters] = frozendict()
    ) -> list[Findings]:
        """The threads share out the folds or, if there is only one, the fits within it."""
        count = self.shape.folds

        def heat(fold: int) -> Findings:
            contest = replace(self.contest, selected=selected.get(fold))
            each = map if count > 1 else pool.map
            found = Heat(self.problem(fold, view), fold, self.entrants, contest, each)
            return found.answer(view) if view else found.everything(count)

        with undisturbed(), ThreadPoolExecutor(threads) as pool:
            return list((pool.map if count > 1 else map)(heat, range(count)))

    def winner(self, findings: list[Findings]) -> Winner:
        """Chosen as in a fold, but on the validation rows of all of them."""
        findings = findings if self.contest.refit else findings[:1]
        labels = np.concatenate([fold.labels for fold in findings])
        winner = choose_winner(pooled([fold.finalists for fold in findings]), labels)
        reliance = Counter[int]()
        for fold in findings:
            reliance.update(fold.reliance)
        for remedy in self.contest.remedies:
            winner = winner.remedied(self.problem(0), remedy, reliance)
        return winner

    def final(self, winner: Winner) -> tuple[Average, Problem]:
        problem = self.problem(self.last_fold)
        with undisturbed():
            return winner.fit(problem, self.contest), problem
