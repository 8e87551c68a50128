"""The scalars and vectors that formulas compute with, and numpy's functions for them."""
