"""The study of a small table beside the same search with MLPClassifier: search.py EMPTY_FOLDER.

Ours is the whole command, from the file to the report. The peer only fits the same networks on the
same folds, on as many cores, and scores each once.
"""

import os
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from overfitlab.data.folds import Folds
from overfitlab.runs.bundle import Bundle
from overfitlab.runs.run import Run

RESULTS = Path("results/cancer")


def fit(run: Run, epochs: int) -> float:
    """It has neither L1 nor dropout, so those runs get the cheaper plain step."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    folds, recipe = Folds(RESULTS / "data/folds.npz"), run.recipe
    model = MLPClassifier(
        recipe.hidden,
        activation={"sigmoid": "logistic"}.get(recipe.activation, recipe.activation),
        solver="sgd",
        momentum=0,
        alpha=recipe.l2 * recipe.batch_size / run.rows,
        batch_size=recipe.batch_size,
        learning_rate_init=recipe.learning_rate,
        max_iter=epochs,
        n_iter_no_change=np.inf,
        random_state=run.seed,
    )
    model.fit(*folds.rows(run.fold, "train").first(run.rows))
    return float(model.score(*folds.rows(run.fold, "validation")))


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    os.chdir(folder)
    load_breast_cancer(as_frame=True).frame.to_csv("cancer.csv", index=False)
    command = [
        Path(sys.executable).with_name("overfitlab"),
        "run",
        "--config",
        "dataset=cancer.csv",
        "studies=[variants,selection]",
        "families=network",
    ]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    ours = time.perf_counter() - start

    fits: dict[Run, int] = {}  # runs that differ only in where they stop are one fit
    for file in RESULTS.glob("runs/*/*.npz"):
        for result in Bundle.load(file).results:
            descent = result.run.descent
            fits[descent] = max(fits.get(descent, 0), result.measures["epochs"])
    start = time.perf_counter()
    Parallel(n_jobs=-1)(delayed(fit)(run, epochs) for run, epochs in fits.items() if epochs)
    peer = time.perf_counter() - start
    print(
        f"{len(fits)} fits: ours {ours:.1f} s, MLPClassifier {peer:.1f} s, {peer / ours:.1f} times"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
