"""Planning and aggregation with 1,000 seeds, on generated run files: scale.py EMPTY_FOLDER.

One seed is really trained. The others get its results, with noise, so the report means nothing.
"""

import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from overfitlab.planning.pipeline import Pipeline
from overfitlab.runs.store import read_bundle, write_bundle

from overfitlab.core.paths import PROJECT
from overfitlab.studies.entries import Context
from overfitlab.studies.variants import variants

SEEDS = list(range(1, 1001))


def snakemake(what: str, *flags: str) -> None:
    command = [sys.executable, "-m", "snakemake", "-s", str(PROJECT / "Snakefile"), "--quiet=all"]
    start, process = (
        time.perf_counter(),
        subprocess.Popen([*command, *flags], stdout=subprocess.DEVNULL),
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss // 1024
    print(f"{what}: {seconds:.1f} s, largest process {megabytes} MB, exit status {status}")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    Path("overfitlab.yaml").write_text(f"seeds: {SEEDS}\nsources: [package-index]\n")
    snakemake("planning every study", "--dry-run")
    one_study = ("--config", "studies=variants")
    snakemake("one real seed", "results/mnist/runs/variants.1.zip", *one_study)
    pipeline, random = Pipeline({}), np.random.default_rng(0)
    real = list(read_bundle(pipeline.layout.bundle("variants", 1)))
    for seed in SEEDS[1:]:
        results = []
        for entry, result in zip(
            variants(Context(pipeline.plan.settings, seed)), real, strict=True
        ):
            curves = {k: v for k, v in result.arrays.items() if k.startswith("epochs")}
            noisy = {k: v * random.uniform(0.99, 1, v.shape) for k, v in curves.items()}
            results.append(replace(result, key=entry.run.key, arrays=noisy))
        write_bundle(pipeline.layout.bundle("variants", seed), results)
    snakemake("from run files to the report", *one_study)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
