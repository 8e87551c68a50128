"""Thin wrappers over OpenGL objects, which the passes are built from."""

Size = tuple[int, int]  # TEMPORARY
