"""The same training in other libraries, each as fast as we could write it.

Every peer is a module with `fit(work, dtype) -> predict`. It converts the data, draws the weights,
shuffles each epoch, and scores the monitored rows after each epoch, as our own `fit` does. All but
scikit-learn get our starting weights and order of rows, so their accuracy should equal ours.
With dropout or distortions they share other random numbers, and equal only each other.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from work import Predict, Work

PEERS = {"NumPy": "in_numpy", "JAX": "in_jax", "PyTorch": "in_torch", "scikit-learn": "in_sklearn"}


def peer(name: str, dtype: type) -> Callable[[Work], Predict]:
    """Imports only the library that is asked for."""
    return partial(import_module(PEERS[name]).fit, dtype=dtype)
