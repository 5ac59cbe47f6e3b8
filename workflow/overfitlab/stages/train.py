"""Train some seconds' worth of runs, or one long run."""

from itertools import chain
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

from overfitlab.core.versions import versions_of
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.runs.bundle import Bundle
from overfitlab.runs.checkpoint import Checkpoints
from overfitlab.runs.execute import Fold
from overfitlab.runs.run import Run


def train(
    facts: Path, folds: Path, bundle: Path, runs: list[tuple[Run, list[str]]], title: str
) -> None:
    """Each run comes with what to record of it."""
    data, results, checkpoints = Facts.load(facts), [], Checkpoints(bundle, title)
    by_rows: dict[int, dict[Run, dict[Run, list[str]]]] = {}
    for run, record in runs:
        by_descent = by_rows.setdefault(run.fold, {})
        by_descent.setdefault(run.descent, {})[run] = record
    for by_descent in by_rows.values():
        first = next(iter(by_descent))
        fold = Fold.of(Folds(folds), data.shape, first)
        groups = (fold.execute(group, checkpoints) for group in by_descent.values())
        for result in chain.from_iterable(groups):
            print(f"trained {result.run.key} in {result.seconds:.1f} s: {result.run.description}")
            results.append(result)
    versions = versions_of("numpy", "numba", "llvmlite")
    Bundle(data.digest, get_host_cpu_name(), versions, results).save(bundle)
    checkpoints.clear()
