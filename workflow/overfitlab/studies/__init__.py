"""Which runs are wanted, the claims about them, and the figures that show them."""
