"""Giving tracks a scene, and playing them as frames."""
