"""Vectors, addresses and matrix products: what makes the equations fast."""
