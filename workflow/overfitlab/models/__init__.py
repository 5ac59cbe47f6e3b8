"""The models: a network, a polynomial, and the file that either is saved in."""
