"""Time our trainer beside its peers: one core, the same work, a whole fit from float arrays.

Run `make benchmark`, with nothing else on the machine. Compilation is left out for everyone.
"""

import argparse
import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

# Before any library starts its threads or picks its BLAS kernels.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import numpy as np
from peers import PEERS, Array, Predict, Work
from sklearn.datasets import make_classification

from overfitlab import NetworkClassifier
from overfitlab.data.dataset import prepare
from overfitlab.data.fetch.cache import fetch
from overfitlab.data.source import Source
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train

Data = tuple[Array, Array, Array, Array]


def fit_ours(work: Work, **changes: float) -> Predict:
    names = ("hidden", "epochs", "batch_size", "learning_rate", "l2")
    parameters = {name: getattr(work, name) for name in names} | changes
    if not work.monitor:
        model = NetworkClassifier(**parameters, random_state=0).fit(work.x, work.y)
        return model.predict
    rows = Examples(Inputs.of_numbers(work.x), work.y)
    monitored = {"train": rows, "test": Examples(Inputs.of_numbers(work.test_x), work.test_y)}
    network = train(Recipe(**parameters), rows, 10, Streams(0), monitored).network
    return lambda x: network.predict(Inputs.of_numbers(x))


def cases(sources: list[str]) -> dict[str, Callable[[], Work]]:
    @cache
    def images(name: str, rows: int = 50_000) -> Data:
        data = prepare(Source(name), fetch(name, sources))
        return data.train.x[:rows] / 256, data.train.y[:rows], data.test.x / 256, data.test.y

    def table(columns: int, classes: int = 5) -> Data:
        x, y = make_classification(
            25_000, columns, n_informative=12, n_classes=classes, random_state=0
        )
        x = np.ascontiguousarray(x / x.std(axis=0))
        return x[:20_000], y[:20_000], x[20_000:], y[20_000:]

    return {
        "mnist-30": lambda: Work(*images("mnist"), (30,), 30),
        "mnist-100": lambda: Work(*images("mnist"), (100,), 10),
        "fashion-30": lambda: Work(*images("fashion-mnist"), (30,), 30, learning_rate=0.1),
        "mnist-800": lambda: Work(*images("mnist"), (800,), 2, learning_rate=0.1),
        "table-20": lambda: Work(*table(20), (30,), 30, learning_rate=0.1),
        "table-200": lambda: Work(*table(200), (30,), 30, learning_rate=0.1),
        "scored-1000": lambda: Work(*images("mnist", 1000), (30,), 400, l2=0.1, monitor=True),
        # Shapes and batch sizes that the kernel was not tuned on.
        "mnist-64-32-batch-32": lambda: Work(*images("mnist", 48_000), (64, 32), 5, 32),
        "mnist-50-batch-1": lambda: Work(*images("mnist", 10_000), (50,), 3, 1, 0.05),
        "mnist-128-batch-100": lambda: Work(*images("mnist"), (128,), 5, 100),
        "mnist-no-hidden": lambda: Work(*images("mnist"), (), 10, learning_rate=0.1),
        "table-75-batch-25": lambda: Work(*table(75, 3), (48,), 30, 25),
        "table-100-128-128-batch-200": lambda: Work(*table(100), (128, 128), 10, 200),
    }


def measure(case: str, name: str, fit: Callable[[Work], Predict], work: Work, runs: int) -> float:
    fit(replace(work, epochs=1))
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        predict = fit(work)
        seconds.append(time.perf_counter() - start)
    accuracy = 100 * np.mean(predict(work.test_x) == work.test_y)
    print(f"{case:28} {name:22} {min(seconds):8.2f} s   test accuracy {accuracy:.2f}%", flush=True)
    return min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=cases([]), default=list(cases([])))
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--sources", nargs="+", default=["mirrors", "package-index"])
    parser.add_argument("--runs", type=int, default=1, help="report the fastest of this many")
    options = parser.parse_args()
    works = cases(options.sources)
    for case in options.cases:
        time_of = partial(measure, case, work=works[case](), runs=options.runs)
        ours = time_of("overfitlab", fit_ours)
        for dtype in (np.float64, np.float32) if case == "mnist-30" else (np.float64,):
            times = {
                peer: time_of(f"{peer} {dtype.__name__}", partial(PEERS[peer], dtype=dtype))
                for peer in options.peers
            }
            fastest = min(times, key=times.__getitem__)
            print(f"=> {times[fastest] / ours:.2f}x {fastest}, the fastest in {dtype.__name__}")
        if case == "mnist-30":
            for name, value in ("l1", 5.0), ("dropout", 0.5):
                seconds = time_of(f"overfitlab {name}", partial(fit_ours, l2=0.0, **{name: value}))
                print(f"=> {name} takes {seconds / ours:.2f}x the time of L2")


if __name__ == "__main__":
    main()
