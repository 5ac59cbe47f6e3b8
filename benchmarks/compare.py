"""Time our trainer beside its peers: one core, the same work, a whole fit from float arrays.

Run `make benchmark`, with nothing else on the machine. Compilation is left out for everyone.
"""

import argparse
import os
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache, partial
from typing import Any

# Before any library starts its threads or picks its BLAS kernels.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import numpy as np
from peers import PEERS, peer
from sklearn.datasets import make_classification
from work import Array, Predict, Work

from overfitlab import NetworkClassifier
from overfitlab.data.dataset import named_rows
from overfitlab.data.fetch.cache import fetch
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train

type Data = tuple[Array, Array, Array, Array]
PRECISIONS = ["float32", "float64"]
type Cases = dict[str, Callable[[], Work]]


def fit_ours(work: Work, **changes: Any) -> Predict:
    recipe = replace(work.recipe, **changes)
    if not work.monitor:
        return NetworkClassifier(**asdict(recipe), random_state=0).fit(work.x, work.y).predict
    rows = Examples(Inputs.of_numbers(work.x), work.y)
    monitored = {"train": rows, "test": Examples(Inputs.of_numbers(work.test_x), work.test_y)}
    network = train(recipe, rows, 10, Streams(0), monitored).network
    return lambda x: network.predict(Inputs.of_numbers(x))


def cases(sources: list[str]) -> tuple[Cases, Cases]:
    """The work of plain sigmoid networks, which scikit-learn does too, and all other work."""

    @cache
    def images(name: str, rows: int = 50_000) -> Data:
        data = named_rows(name, fetch(name, sources)).arrays
        x, y, first, test = data["numbers"], data["y"], data["0/train"][:rows], data["0/test"]
        return x[first] / 256, y[first], x[test] / 256, y[test]

    def table(columns: int, classes: int = 5) -> Data:
        x, y = make_classification(
            25_000, columns, n_informative=12, n_classes=classes, random_state=0
        )
        x = np.ascontiguousarray(x / x.std(axis=0))
        return x[:20_000], y[:20_000], x[20_000:], y[20_000:]

    def work(
        data: Data, hidden: tuple[int, ...], epochs: int, batch: int, rate: float, **more: Any
    ) -> Work:
        recipe = Recipe(hidden, epochs=epochs, batch_size=batch, learning_rate=rate, l2=5.0)
        return Work(*data, replace(recipe, **more))

    mnist, fashion = partial(images, "mnist"), partial(images, "fashion-mnist")
    relu = partial(work, activation="relu", output="softmax")
    dropout = partial(relu, l2=0.0, dropout=0.5, dropout_masks="example")
    sigmoid: Cases = {
        "mnist-30": lambda: work(mnist(), (30,), 30, 10, 0.5),
        "mnist-100": lambda: work(mnist(), (100,), 10, 10, 0.5),
        "fashion-30": lambda: work(fashion(), (30,), 30, 10, 0.1),
        "mnist-800": lambda: work(mnist(), (800,), 2, 10, 0.1),
        "table-20": lambda: work(table(20), (30,), 30, 10, 0.1),
        "table-200": lambda: work(table(200), (30,), 30, 10, 0.1),
        "scored-1000": lambda: replace(
            work(mnist(1000), (30,), 400, 10, 0.5, l2=0.1), monitor=True
        ),
        "mnist-50-batch-1": lambda: work(mnist(10_000), (50,), 3, 1, 0.05),
        "mnist-128-batch-100": lambda: work(mnist(), (128,), 5, 100, 0.5),
        # Shapes and batch sizes that the kernel was not tuned on.
        "mnist-64-32-batch-32": lambda: work(mnist(48_000), (64, 32), 5, 32, 0.5),
        "mnist-no-hidden": lambda: work(mnist(), (), 10, 10, 0.1),
        "table-75-batch-25": lambda: work(table(75, 3), (48,), 30, 25, 0.5),
        "table-100-128-128-batch-200": lambda: work(table(100), (128, 128), 10, 200, 0.5),
    }
    others: Cases = {
        "dropout-800-800": lambda: dropout(
            mnist(), (800, 800), 2, 100, 0.1, init_sd=0.01, momentum=0.9, max_norm=15**0.5
        ),
        "elastic-800": lambda: relu(
            mnist(), (800,), 2, 50, 0.25, l2=0.0, init_sd=0.05, elastic=34.0
        ),
        "momentum-30": lambda: work(mnist(), (30,), 10, 10, 0.05, momentum=0.9),
        "relu-30": lambda: relu(mnist(), (30,), 10, 10, 0.05),
        # Not tuned on either.
        "tanh-300-100-momentum-batch-64": lambda: work(
            mnist(48_000), (300, 100), 2, 64, 0.02, activation="tanh", momentum=0.9
        ),
        "fashion-relu-256-dropout-batch-128": lambda: dropout(fashion(49_920), (256,), 3, 128, 0.1),
        "table-relu-64-64-momentum-batch-32": lambda: relu(
            table(50), (64, 64), 30, 32, 0.01, momentum=0.9
        ),
    }
    return sigmoid, others


def measure(case: str, name: str, fit: Callable[[Work], Predict], work: Work, runs: int) -> float:
    fit(replace(work, recipe=replace(work.recipe, epochs=1)))
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        predict = fit(work)
        seconds.append(time.perf_counter() - start)
    accuracy = 100 * np.mean(predict(work.test_x) == work.test_y)
    print(f"{case:34} {name:22} {min(seconds):8.2f} s   test accuracy {accuracy:.2f}%", flush=True)
    return min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [name for group in cases([]) for name in group]
    parser.add_argument("--cases", nargs="+", choices=names, default=names)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--precisions", nargs="+", choices=PRECISIONS, default=PRECISIONS)
    parser.add_argument("--sources", nargs="+", default=["mirrors", "package-index"])
    parser.add_argument("--runs", type=int, default=1, help="report the fastest of this many")
    options = parser.parse_args()
    sigmoid, others = cases(options.sources)
    for case in options.cases:
        time_of = partial(measure, case, work=(sigmoid | others)[case](), runs=options.runs)
        peers = [name for name in options.peers if name != "scikit-learn" or case in sigmoid]
        for precision in options.precisions:
            ours = time_of(f"overfitlab {precision}", partial(fit_ours, precision=precision))
            dtype = np.dtype(precision).type
            times = {name: time_of(f"{name} {precision}", peer(name, dtype)) for name in peers}
            if fastest := min(times, key=times.__getitem__, default=None):
                print(f"=> {times[fastest] / ours:.2f}x {fastest}, the fastest in {precision}")
        if case == "mnist-30":
            for name, value in ("l1", 5.0), ("dropout", 0.5):
                seconds = time_of(
                    f"overfitlab {name}",
                    partial(fit_ours, l2=0.0, precision=precision, **{name: value}),
                )
                print(f"=> {name} takes {seconds / ours:.2f}x the time of L2")


if __name__ == "__main__":
    main()
