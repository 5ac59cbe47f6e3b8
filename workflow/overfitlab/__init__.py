"""Overfitting and regularization experiments, replayed to the digit and judged across seeds."""

# Every job and every parse of the Snakefile imports this package; most need no scikit-learn.
lazy from overfitlab.estimator import NetworkClassifier, NetworkRegressor
lazy from overfitlab.notebook import study
lazy from overfitlab.trained import load

__all__ = ["NetworkClassifier", "NetworkRegressor", "load", "study"]
__version__ = "0.2.0"
