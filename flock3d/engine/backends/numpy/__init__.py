"""The numpy engine: each formula is called as it is written, on arrays. It is the reference for the others."""

from flock3d.engine.backends.numpy.batch import ArrayBatch
from flock3d.engine.backends.numpy.program import Program, resident, spatial_order

__all__ = ["ArrayBatch", "Program", "resident", "spatial_order"]
