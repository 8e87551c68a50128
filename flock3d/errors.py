"""What can go wrong without being a bug."""

OUT_OF_MEMORY = "there is not enough memory for that; use fewer birds, or a smaller file or picture"


class Flock3DError(Exception):
    """A mistake in a scene, a file or an argument. The message names the cause."""


class GpuUnavailable(Exception):
    """The gpu engine cannot take a step here. The message says why."""
