"""The same training in other libraries, each as fast as we could write it.

Every peer is `fit(work, dtype) -> predict`. It converts the data, draws the weights, shuffles
each epoch, and scores the monitored rows after each epoch, as our own `fit` does. All but
scikit-learn get our starting weights and order of rows, so their accuracy should equal ours.
"""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.models.network.streams import Streams

Array = NDArray[Any]
Predict = Callable[[Array], Array]


@dataclass(frozen=True)
class Work:
    x: Array
    y: Array
    test_x: Array
    test_y: Array
    hidden: tuple[int, ...]
    epochs: int
    batch_size: int = 10
    learning_rate: float = 0.5
    l2: float = 5.0
    monitor: bool = False  # score the training and test rows after each epoch

    @property
    def decay(self) -> float:
        return 1 - self.learning_rate * self.l2 / len(self.y)

    def arrays(self, dtype: type) -> list[tuple[Array, Array]]:
        """Inputs and one-hot targets: the training rows, then the test rows if monitored."""
        one_hot: Array = np.eye(self.y.max() + 1, dtype=dtype)
        splits = [(self.x, self.y), (self.test_x, self.test_y)][: 1 + self.monitor]
        return [(x.astype(dtype, copy=False), one_hot[y]) for x, y in splits]

    def start(self, dtype: type) -> list[tuple[Array, Array]]:
        sizes = [self.x.shape[1], *self.hidden, self.y.max() + 1]
        layers = zip(*Streams(0).start(sizes, "scaled"), strict=True)
        return [(w.astype(dtype, order="C"), b.astype(dtype)) for w, b in layers]

    def batches(self) -> Iterator[Array]:
        """For each epoch, the row numbers as (batches, batch size)."""
        streams = Streams(0)
        for _ in range(self.epochs):
            # A copy, since JAX may still be reading this order when the next is made.
            yield streams.shuffle(len(self.y)).reshape(-1, self.batch_size).copy()


def logits(layers: Any, x: Any, sigmoid: Any) -> Any:
    for w, b in layers[:-1]:
        x = sigmoid(x @ w + b)
    return x @ layers[-1][0] + layers[-1][1]


def score(z: Any, y: Any, xp: Any) -> tuple[Any, Any]:
    cost = xp.log1p(xp.exp(-abs(z))) + z * ((z > 0) * 1.0 - y)
    return (z.argmax(1) == y.argmax(1)).sum(), cost.sum()


def fit_numpy(work: Work, dtype: type) -> Predict:
    from scipy.linalg.blas import get_blas_funcs
    from scipy.special import expit

    splits, layers = work.arrays(dtype), work.start(dtype)
    x, y = splits[0]
    gemm = get_blas_funcs("gemm", (x,))
    step, decay = -work.learning_rate / work.batch_size, work.decay
    ones: Array = np.full(work.batch_size, step, dtype)
    for batches in work.batches():
        for rows in batches:
            a = [x.take(rows, 0)]
            for w, b in layers:
                z = a[-1].dot(w)
                z += b
                a.append(expit(z, z))
            delta = a.pop() - y.take(rows, 0)
            for w, b in reversed(layers):
                below, error = a.pop(), delta
                if a:
                    delta = delta.dot(w.T) * below * (1 - below)
                # Decay, gradient and step in one BLAS call, in place.
                gemm(step, error.T, below.T, decay, w.T, 0, 1, 1)
                b += ones.dot(error)
        for inputs, targets in splits if work.monitor else ():
            score(logits(layers, inputs, lambda z: 1 / (1 + np.exp(-z))), targets, np)
    return lambda new: logits(layers, new, expit).argmax(1)


@cache
def jax_functions() -> tuple[Any, Any]:
    import jax

    jax.config.update("jax_enable_x64", True)

    def epoch(layers: Any, x: Any, y: Any, batches: Any, step: float, decay: float) -> Any:
        def train(layers: Any, rows: Any) -> Any:
            a = [x[rows]]
            for w, b in layers:
                a.append(jax.nn.sigmoid(a[-1] @ w + b))
            delta, updated = (a.pop() - y[rows]) * step, []
            for w, b in reversed(layers):
                below = a.pop()
                updated.append((decay * w - below.T @ delta, b - delta.sum(0)))
                delta = delta @ w.T * below * (1 - below)
            return updated[::-1], None

        return jax.lax.scan(train, layers, batches)[0]

    def evaluate(layers: Any, x: Any, y: Any) -> Any:
        return score(logits(layers, x, jax.nn.sigmoid), y, jax.numpy)

    return jax.jit(epoch, donate_argnums=0), jax.jit(evaluate)


def fit_jax(work: Work, dtype: type) -> Predict:
    import jax

    epoch, evaluate = jax_functions()
    splits, layers = jax.device_put((work.arrays(dtype), work.start(dtype)))
    for batches in work.batches():
        step = work.learning_rate / work.batch_size
        layers = epoch(layers, *splits[0], batches, step, work.decay)
        for split in splits if work.monitor else ():
            jax.block_until_ready(evaluate(layers, *split))
    jax.block_until_ready(layers)
    return lambda new: np.asarray(logits(layers, new, jax.nn.sigmoid)).argmax(1)


def fit_torch(work: Work, dtype: type) -> Predict:
    import torch

    torch.set_num_threads(1)
    splits = [[torch.from_numpy(array) for array in split] for split in work.arrays(dtype)]
    layers = [[torch.from_numpy(array) for array in layer] for layer in work.start(dtype)]
    x, y = splits[0]
    step, decay = -work.learning_rate / work.batch_size, work.decay
    # Written out by hand, which is several times quicker than autograd at this size.
    with torch.inference_mode():
        for batches in work.batches():
            for rows in torch.from_numpy(batches):
                a = [x.index_select(0, rows)]
                for w, b in layers:
                    a.append(torch.addmm(b, a[-1], w).sigmoid_())
                delta = a.pop().sub_(y.index_select(0, rows))
                for w, b in reversed(layers):
                    below, error = a.pop(), delta
                    if a:
                        delta = delta.mm(w.T).mul_(below).mul_(1 - below)
                    w.addmm_(below.T, error, beta=decay, alpha=step)
                    b.add_(error.sum(0), alpha=step)
            for inputs, targets in splits if work.monitor else ():
                score(logits(layers, inputs, torch.sigmoid), targets, torch)
    return lambda new: logits(layers, torch.tensor(new).to(x), torch.sigmoid).argmax(1).numpy()


def fit_sklearn(work: Work, dtype: type) -> Predict:
    from sklearn.neural_network import MLPClassifier

    splits = work.arrays(dtype)
    model = MLPClassifier(
        work.hidden,
        activation="logistic",
        solver="sgd",
        alpha=work.l2 * work.batch_size / len(work.y),
        batch_size=work.batch_size,
        learning_rate_init=work.learning_rate,
        momentum=0.0,
        max_iter=1 if work.monitor else work.epochs,
        n_iter_no_change=work.epochs,
        warm_start=True,
        random_state=np.random.RandomState(0),
    )
    # One-hot targets make its outputs sigmoids, as ours are, in place of a softmax.
    with warnings.catch_warnings(action="ignore"):
        for _ in range(work.epochs if work.monitor else 1):
            model.fit(*splits[0])
            for inputs, _targets in splits if work.monitor else ():
                model.predict_proba(inputs)
    return lambda new: model.predict_proba(new).argmax(1)


PEERS = {"NumPy": fit_numpy, "JAX": fit_jax, "PyTorch": fit_torch, "scikit-learn": fit_sklearn}
