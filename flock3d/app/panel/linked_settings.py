"""The further changes that an edit needs, so that no single control can make the settings inconsistent."""

from typing import Any

from flock3d.app.editing.new_items import changes_to_replace_model
from flock3d.app.ui.widgets import strip_quotes
from flock3d.behaviors.guidance.formation import KINDS
from flock3d.core.lookup import find_setting, get_setting
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.world.sun import sun_angles


def changes_for_edit(scene: Scene, key: str, value: Any) -> Changes:
    table, _, name = key.rpartition(".")
    if name in ("min_speed", "max_speed") and find_setting(Scene, f"{table}.min_speed"):
        return _speed_limits(scene, table, name, value)
    if table.endswith(".model") and name == "path":
        return changes_to_replace_model(table, strip_quotes(value))
    if table.endswith(".model") and name in ("forward", "up"):
        return _model_axes(scene, table, name, value)
    if table.endswith("formation") and name in KINDS and value.strip():
        return _formation_source(scene, table, name, value)
    if table.startswith("marks.") and name in ("time", "frame"):  # the one replaces the other
        return {f"{table}.time": None, f"{table}.frame": None, key: value}
    if key == "camera.file":
        return {key: strip_quotes(value), "camera.mode": "free", "camera.scripted": True}
    if key == "camera.mode" and value == "auto":  # give the operator the whole camera back
        return {key: value, "camera.target": None, "camera.distance": None}
    if key == "look.guides" and value:  # for the window, and not also for the films made from it
        return {key: None}
    if key == "look.sun" and value:
        azimuth, elevation = value if scene.look.sun else sun_angles(scene)  # start where the time of day had it
        return {key: [round(azimuth % 360, 1), round(min(max(elevation, -90), 90), 1)]}
    return {key: strip_quotes(value) if get_setting(Scene, key).meta.is_path else value}


def _speed_limits(scene: Scene, table: str, name: str, value: float) -> Changes:
    """One limit pushes the other along."""
    min_key = f"{table}.min_speed"
    max_key = f"{table}.max_speed"
    if name == "min_speed":
        return {min_key: value, max_key: max(value, scene.get(max_key))}
    return {max_key: value, min_key: min(value, scene.get(min_key))}


def _model_axes(scene: Scene, table: str, name: str, axis: str) -> Changes:
    """If forward and up would be parallel, the other takes this one's previous axis. An axis is written as "+x"."""
    key = f"{table}.{name}"
    other_key = f"{table}.up" if name == "forward" else f"{table}.forward"
    is_parallel = scene.get(other_key)[1] == axis[1]
    return {key: axis, other_key: scene.get(key if is_parallel else other_key)}


def _formation_source(scene: Scene, table: str, name: str, value: str) -> Changes:
    """A formation has only one source. Giving it its first also switches it on."""
    formation = scene.get(table)
    changes: dict[str, object] = {f"{table}.{kind}": "" for kind in KINDS}
    if not formation.figure:
        changes[f"{table}.weight"] = formation.weight or 1
    changes[f"{table}.{name}"] = value if name == "text" else strip_quotes(value)
    return changes
