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

from overfitlab.core.paths import PROJECT
from overfitlab.plan.loading import load
from overfitlab.plan.planner import Planner
from overfitlab.runs.bundle import Bundle

SEEDS = list(range(1, 1001))


def snakemake(what: str, *flags: str) -> None:
    command = [sys.executable, "-m", "snakemake", "-s", str(PROJECT / "Snakefile"), "--quiet=all"]
    start = time.perf_counter()
    process = subprocess.Popen([*command, *flags], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss // 1024
    print(f"{what}: {seconds:.1f} s, largest process {megabytes} MB, exit status {status}")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    Path("overfitlab.yaml").write_text(f"seeds: {SEEDS}\nsources: [package-index]\n")
    snakemake("planning every study", "--dry-run")
    one_study = ("--config", "studies=variants")
    snakemake("one real seed", "results/mnist/tables/runs.csv", *one_study, "seeds=[1]")
    plan, random = Planner(load({"studies": "variants"}), str, print), np.random.default_rng(0)
    bundles = [Bundle.load(file) for file in plan.store.glob("*.npz")]
    real = {(r.run.recipe, r.run.rows): r for bundle in bundles for r in bundle.results}
    for name, job in plan.jobs("variants")[0].items():
        results = []
        for entry in job.entries:
            result = real[entry.run.recipe, entry.run.rows]
            curves = {split: result.arrays[split] for split in entry.record}
            noisy = {k: v * random.uniform(0.99, 1, v.shape) for k, v in curves.items()}
            results.append(replace(result, run=entry.run, arrays=result.arrays | noisy))
        replace(bundles[0], results=results).save(plan.store / f"variants.{name}.npz")
    snakemake("from run files to the report", *one_study)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
