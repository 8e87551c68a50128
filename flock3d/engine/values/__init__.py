"""The scalars and vectors that formulas compute with. Each reads as one row's, and stands for every row's.

numpy's functions and Python's operators accept them. In the numpy engine they hold arrays and compute at once. While a
formula is traced they hold IR nodes, and arithmetic is recorded.
"""

from flock3d.engine.values import functions, reductions  # noqa: F401 - importing them fills the dispatch tables
from flock3d.engine.values.casting import cast
from flock3d.engine.values.observing import observer
from flock3d.engine.values.poison import merge_poison
from flock3d.engine.values.scalar import Mask, Scalar, Value, is_vector, portable
from flock3d.engine.values.vector import Vec, Vector, as_vector, vec

__all__ = [
    "Mask",
    "Scalar",
    "Value",
    "Vec",
    "Vector",
    "as_vector",
    "cast",
    "is_vector",
    "merge_poison",
    "observer",
    "portable",
    "vec",
]
