"""Running formulas that are written for one row of a table on every row: in numpy, or compiled. It knows no birds."""

from flock3d.engine import functions  # noqa: F401 - teaches numpy's functions to take values
