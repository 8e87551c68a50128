"""The gpu engine: each formula is traced into a compute shader, and the tables stay in the GPU's memory."""

from flock3d.engine.backends.glsl.program import Program
from flock3d.engine.backends.glsl.tables import resident, spatial_order

__all__ = ["Program", "resident", "spatial_order"]
