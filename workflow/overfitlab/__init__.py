"""Overfitting and regularization experiments, replayed to the digit and judged across seeds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from overfitlab.estimator import NetworkClassifier
    from overfitlab.trained import load

__all__ = ["NetworkClassifier", "load"]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    # Every job and every parse of the Snakefile imports this package; most need no scikit-learn.
    if module := {"NetworkClassifier": "estimator", "load": "trained"}.get(name):
        return getattr(import_module(f"overfitlab.{module}"), name)
    raise AttributeError(f"module 'overfitlab' has no attribute {name!r}")
