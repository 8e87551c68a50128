"""Thin wrappers over OpenGL objects, which the passes are built from."""
