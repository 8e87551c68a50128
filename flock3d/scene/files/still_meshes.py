"""Keeping the meshes of a scene still if it was saved before they could move, so that a take keeps its scenery."""

from typing import Any

FIRST_ANIMATED_ARITHMETIC = 5


def with_still_meshes(value: Any, key: str = "") -> Any:
    """Copy a scene file's table with `animate = false` in each list of meshes, also where an event sets one."""
    if isinstance(value, dict):
        copy = {name: with_still_meshes(item, name) for name, item in value.items()}
        return {"animate": False} | copy if key == "meshes" else copy
    return [with_still_meshes(item, key) for item in value] if isinstance(value, list) else value
