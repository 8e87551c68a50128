"""The one error that a user's input can cause."""


class Flock3DError(Exception):
    """A mistake in a scene, a file or an argument. The message names the cause."""
