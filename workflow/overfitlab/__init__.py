"""Overfitting and regularization experiments."""
