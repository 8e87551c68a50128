"""The one error that a user's input can cause."""

OUT_OF_MEMORY = "there is not enough memory for that; use fewer birds, or a smaller file or picture"


class Flock3DError(Exception):
    """A mistake in a scene, a file or an argument. The message names the cause."""
