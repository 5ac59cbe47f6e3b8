"""Polynomial regression, on synthetic data or on a user's columns."""
