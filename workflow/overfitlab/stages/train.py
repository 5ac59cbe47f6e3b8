"""Train some seconds' worth of runs."""

from pathlib import Path

from llvmlite.binding import get_host_cpu_name

from overfitlab.core.files import read_json
from overfitlab.core.rows import Rows
from overfitlab.core.versions import versions_of
from overfitlab.runs.bundle import Bundle
from overfitlab.runs.execute import Fold, examples
from overfitlab.runs.run import Run


def train(
    facts: Path,
    train: Path,
    validation: Path,
    test: Path,
    bundle: Path,
    runs: list[tuple[Run, list[str]]],
) -> None:
    """Each run comes with what to record of it."""
    data = read_json(facts)
    held_out = {"validation": examples(Rows.load(validation)), "test": examples(Rows.load(test))}
    fold, results = Fold(Rows.load(train), held_out, data["shape"]["classes"]), []
    for run, record in runs:
        results.append(fold.execute(run, record))
        print(f"trained {run.key} in {results[-1].seconds:.1f} s: {run.description}")
    versions = versions_of("numpy", "numba", "llvmlite")
    Bundle(data["digest"], get_host_cpu_name(), versions, results).save(bundle)
