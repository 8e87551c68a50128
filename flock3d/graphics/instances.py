# TEMPORARY: this whole file.
from flock3d.graphics.instancing.record import ends_of

__all__ = ["ends_of"]
