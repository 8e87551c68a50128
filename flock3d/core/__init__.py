"""Errors, file access and setting declarations, which every other package but the engine may use."""
