"""Running formulas that are written for one row of a table on every row: as written, or compiled. It knows no birds."""

from flock3d.engine.values import functions, reductions  # noqa: F401 - they teach numpy's functions to take values
