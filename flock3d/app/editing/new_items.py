"""The initial settings of a new tree, pole, obstacle, mesh, mark, model or curve."""

import math

import numpy as np

from flock3d.scene.camera.orbit import Point
from flock3d.scene.keys import Changes, flatten, plain
from flock3d.scene.settings import Scene
from flock3d.scene.settings.model import Model
from flock3d.scene.settings.place import MeshSettings, Tree
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.animated_props import animated_asset
from flock3d.scene.world.props import load_mesh_asset

MESH_PERCHES = 100
MIN_MARK_SECONDS = 8.0
MIN_MESH_SCALE = 1e-6
MAX_MESH_SCALE = 1e4
GOLDEN_ANGLE = 2.39996  # radians; items placed this far apart round a circle never line up


def new_item(scene: Scene, table: str) -> Changes:
    """The next item of a list of tables, sized for the box and placed away from the others."""
    count = len(scene.get(table))
    size = np.array(scene.world.size)
    position = _next_position(scene, table)
    pole_center = position + np.array([0, round(0.3 * size[1], 1), 0])
    half_pole = size * (0.2, 0, 0)
    items: dict[str, Changes] = {
        "trees": {"position": position, "height": min(max(size[1] / 2, 0.5), Tree().height), "seed": count + 1},
        "poles": {"start": pole_center - half_pole, "end": pole_center + half_pole},
        "meshes": {"position": position, "scale": round(size[1] / 32, 3), "perches": MESH_PERCHES},
        "obstacles": {
            "center": position + size * (0, 0.5, 0),
            "radius": max(round(size[0] / 18, 1), 0.01),
            "height": size[1],
        },
    }
    return items[table]


def new_mark(scene: Scene, now: float) -> Changes:
    """A mark at mid-height, with time to spare after both the present, s, and the marks before it."""
    shot = scene.shot
    size = np.array(scene.world.size)
    crossing = size.max() / scene.all_species[FLOCK].usual_speed  # s
    time = math.ceil(max([now, *map(shot.time_of, scene.marks)]) + max(crossing, MIN_MARK_SECONDS))
    moment = {"frame": shot.first_frame_from(time)} if shot.fps else {"time": time}
    return {**moment, "position": _on_ellipse(scene, len(scene.marks) + 1) + size * (0, 0.5, 0)}


def new_mesh(scene: Scene, path: str) -> Changes:
    """A mesh from a file. It keeps its units unless they do not suit the box, and its origin unless that is far off."""
    asset = load_mesh_asset(path)
    animated = animated_asset(MeshSettings(path=path), asset)
    low, high = asset.bounds
    box_width, box_height, _ = np.array(scene.world.size)
    extent = high - low
    longest = extent.max()
    suits_the_box = box_height / 8 < longest < 8 * box_width and extent[1] < 2 * box_height
    scale = 1.0 if suits_the_box else float(f"{0.6 * box_height / longest:.2g}")
    scale = min(max(scale, MIN_MESH_SCALE), MAX_MESH_SCALE)

    position = _next_position(scene, "meshes")
    base_center = np.where([1, 0, 1], (low + high) / 2, low)
    if np.abs(base_center).max() > 0.25 * longest:
        position = position - scale * base_center
    perches = 0 if animated and not animated.still else MESH_PERCHES
    return {"path": path, "position": position.round(3), "scale": scale, "perches": perches}


def changes_to_replace_model(table: str, path: str) -> Changes:
    """Set a model's path, and reset the axes and clips, which belong to the previous file."""
    defaults = plain(Model(path=path))
    return flatten({table: {key: defaults[key] for key in ("path", "forward", "up", "clips")}})


def new_curve(scene: Scene) -> list[list[float]]:
    """The points of a ring that rises and falls, well inside the box."""
    angles = np.arange(6) * np.pi / 3
    in_unit_box = np.column_stack([0.36 * np.cos(angles), 0.55 + 0.18 * np.sin(2 * angles + 1), 0.3 * np.sin(angles)])
    points: list[list[float]] = (in_unit_box * scene.world.size).round(1).tolist()
    return points


def _next_position(scene: Scene, table: str) -> Point:
    """A point on the ground: the origin for a list's first item, and then round an ellipse."""
    count = len(scene.get(table))
    return _on_ellipse(scene, count) if count else np.zeros(3)


def _on_ellipse(scene: Scene, index: int) -> Point:
    angle = GOLDEN_ANGLE * index
    position: Point = 0.25 * np.array(scene.world.size) * (np.cos(angle), 0, np.sin(angle))
    return position.round(1)
