"""Assigning offsets to the fields of a buffer."""


class Struct:
    """Fields laid end to end. Their offsets are plain integers, which numba and GLSL can take as constants."""

    def __init__(self, start: int = 0) -> None:
        self.size = start

    def field(self, size: int = 1) -> int:
        """Append a field, and return its offset."""
        offset = self.size
        self.size += size
        return offset

    def pad_to(self, multiple: int) -> int:
        """Round the size up, and return it."""
        self.size += -self.size % multiple
        return self.size
