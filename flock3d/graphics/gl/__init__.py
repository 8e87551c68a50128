"""Thin wrappers over OpenGL objects. Nothing here knows about birds or scenes."""

Size = tuple[int, int]  # TEMPORARY
