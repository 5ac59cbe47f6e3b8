"""The contest in one fold: every family's search, the choice, and trials of the chosen model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from overfitlab.core.arrays import Array
from overfitlab.core.schema import AVERAGE, CHOSEN
from overfitlab.models import permutation
from overfitlab.models.contest import REMEDIES, UNDONE, Contest
from overfitlab.models.family import SavedFamily, family_named
from overfitlab.models.problem import Fit, Model, Problem
from overfitlab.models.winner import (
    Finalist,
    Member,
    Winner,
    average_of,
    choose_winner,
    has_average,
)
from overfitlab.stats import metrics
from overfitlab.stats.predictions import Predictions

type Each = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or a pool's
SHARES = (1 / 2, 1 / 4, 1 / 8)  # of its rows, at which a learning curve has further points
CURVE = "curve"  # the `study` of those points
TRAINING_ROWS_SCORED = 5000


def curve_sizes(rows: int, classes: int) -> list[int]:
    return [size for share in SHARES if (size := round(share * rows)) >= max(5, 2 * classes)]


@dataclass
class Findings:
    """All that is kept of a fold. Its models and inputs are not, as they can be large."""

    finalists: dict[str, Finalist]  # those that can be saved
    labels: Array  # of the validation rows
    predictions: list[Predictions] = field(default_factory=list)
    reliance: dict[int, float] = field(default_factory=dict)
    # Of the validation rows: for the chosen model, and for that with each remedy.
    losses: dict[str, Array] = field(default_factory=dict)
    shuffled: permutation.Shuffles = field(init=False)


class Heat:
    def __init__(
        self, problem: Problem, fold: int, names: Sequence[str], contest: Contest, each: Each = map
    ) -> None:
        self.problem, self.fold, self.contest, self.each = problem, fold, contest, each
        self.larger = problem.with_validation() if contest.refit else problem
        # The slowest come last, and should start first.
        fits = dict(zip(names[::-1], each(self.search, names[::-1]), strict=True))
        self.fits: dict[str, Fit] = {name: fits[name] for name in names}
        self.known = [(name, fit.parameters, fit.model) for name, fit in fits.items()]
        saved = [name for name in names if isinstance(family_named(name), SavedFamily)]
        if contest.families and saved[1:]:  # the user has said what may win
            saved = [name for name in saved if name in contest.families]
        finalists = {n: Finalist(fits[n].parameters, fits[n].validation_outputs) for n in saved}
        self.found = Findings(finalists, problem.validation.y)
        self.winner = choose_winner(finalists, problem.validation.y)
        self.model = self.winner.fit(problem, contest, self.known)
        self.found.reliance = permutation.reliance(problem, self.model)
        if contest.remedies:
            self.found.losses[UNDONE] = self.losses(self.model)
            for remedy in contest.remedies:
                self.winner = self.winner.remedied(problem, remedy, self.found.reliance)
            self.model = self.winner.fit(problem, contest, self.known)

    def search(self, name: str) -> Fit:
        family = family_named(name, self.contest)
        problem = self.problem if isinstance(family, SavedFamily) else self.problem.in_floats()
        return family.choose(family.search(problem))  # type: ignore[no-any-return]

    def answer(self, method: str) -> Findings:
        """The winner's predictions alone."""
        known = () if self.contest.refit else self.known
        model = self.winner.fit(self.larger, self.contest, known)
        self.found.predictions = [self.tested(method, self.winner, model, self.model)]
        return self.found

    def everything(self, folds: int) -> Findings:
        """The predictions of the winner and of each entrant, and the winner's trials."""
        found, larger, contest = self.found, self.larger, self.contest
        entrants = {n: Winner((Member(n, fit.parameters),)) for n, fit in self.fits.items()}
        refitted = [] if contest.refit else list(self.known)

        def refit(name: str) -> None:
            model = entrants[name].fit(larger, contest, refitted).members[0]
            refitted.append((name, self.fits[name].parameters, model))

        def shuffle() -> None:
            task = self.problem, self.model, found.reliance, folds
            found.shuffled = permutation.losses_when_shuffled(*task)

        def try_remedy(remedy: Any) -> None:
            remedied = self.winner.remedied(self.problem, remedy, found.reliance)
            if remedied != self.winner:
                found.losses[remedy] = self.losses(remedied.fit(self.problem, contest, self.known))

        def test(name: str) -> Predictions:
            winner = everyone[name]
            before = self.model if name == CHOSEN else winner.fit(self.problem, contest, self.known)
            return self.tested(name, winner, winner.fit(larger, contest, refitted), before)

        # Those that take longest come first, so that no thread idles at the end.
        tasks: list[Callable[[], Any]] = [partial(try_remedy, remedy) for remedy in REMEDIES]
        tasks += [*(partial(refit, name) for name in reversed(entrants)), shuffle]
        list(self.each(lambda task: task(), tasks))
        found.losses[CHOSEN] = self.losses(self.model)
        everyone = {CHOSEN: self.winner} | entrants
        if has_average(found.finalists):
            everyone[AVERAGE] = average_of(found.finalists, found.labels)
        found.predictions = [*self.each(test, everyone), *self.curve()]
        return found

    def curve(self) -> list[Predictions]:
        """The winner's predictions from fewer rows."""

        def learn_from(size: int) -> Predictions:
            fewer = self.problem.first(size)
            return self.tested(
                CHOSEN, self.winner, self.winner.fit(fewer, self.contest), fewer=fewer
            )

        return list(
            self.each(learn_from, curve_sizes(len(self.larger.train.y), self.larger.classes))
        )

    def losses(self, model: Model) -> Array:
        x, y = self.problem.validation
        return self.problem.losses(y, self.problem.outputs(model, x))

    def tested(
        self,
        method: str,
        winner: Winner,
        model: Model,
        before: Model | None = None,
        fewer: Problem | None = None,
    ) -> Predictions:
        """`before` had no validation rows. With `fewer`, this is a point of a learning curve."""
        problem, validation_error = fewer or self.larger, None
        outputs = problem.outputs(model, problem.test.x)
        if before:
            validation_error = metrics.mean(problem.metric, self.found.labels, self.losses(before))
        ranked = problem.classes and (problem.metric == "auc" or (method == CHOSEN and not fewer))
        return Predictions(
            method=method,
            study=CURVE if fewer else "",
            variant=winner.name,
            n_train=len(problem.train.y),
            fold=self.fold,
            parameters={},
            setting=winner.setting,
            is_chosen=not fewer,
            train_error=problem.error(model, problem.train.first(TRAINING_ROWS_SCORED)),
            validation_error=validation_error,
            predicted=problem.answers(outputs),
            probabilities=outputs if ranked else outputs[:0],
        )
