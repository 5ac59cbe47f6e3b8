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
    for descent in dict.fromkeys(run.descent for run, _ in runs):
        for result in fold.execute({run: record for run, record in runs if run.descent == descent}):
            print(f"trained {result.run.key} in {result.seconds:.1f} s: {result.run.description}")
            results.append(result)
    versions = versions_of("numpy", "numba", "llvmlite")
    Bundle(data["digest"], get_host_cpu_name(), versions, results).save(bundle)
