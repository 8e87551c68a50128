"""What a new tree, pole, obstacle, mesh or model starts as."""

import numpy as np

from flock3d.scene.keys import Changes, flatten, plain
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.place import Tree
from flock3d.scene.world.props import shape_of

SEATS = 100  # on a new mesh
GOLDEN_ANGLE = 2.39996  # radians; things placed this far apart round a circle never line up


def new_item(scene: Scene, table: str) -> Changes:
    """Sized for the box, and away from those already there."""
    count, size = len(scene.get(table)), np.array(scene.world.size)
    spot = (0.25 * size * (np.cos(GOLDEN_ANGLE * count), 0, np.sin(GOLDEN_ANGLE * count)) * bool(count)).round(1)
    half_pole, height = size * (0.2, 0, 0), np.array([0, round(0.3 * size[1], 1), 0])
    new: dict[str, Changes] = {
        "trees": {"position": spot, "height": min(max(size[1] / 2, 0.5), Tree().height), "seed": count + 1},
        "poles": {"start": spot + height - half_pole, "end": spot + height + half_pole},
        "meshes": {"position": spot, "scale": round(size[1] / 32, 3), "perches": SEATS},
        "obstacles": {
            "center": spot + size * (0, 0.5, 0),
            "radius": max(round(size[0] / 18, 1), 0.01),
            "height": size[1],
        },
    }
    return new[table]


def new_mesh(scene: Scene, path: str) -> Changes:
    """It keeps its own units and origin, unless it would then be lost in the box, or miss it."""
    (low, high), room = shape_of(path).bounds, np.array(scene.world.size)
    longest, spot = (high - low).max(), new_item(scene, "meshes")["position"]
    scale = (
        1.0
        if room[1] / 8 < longest < 8 * room[0] and (high - low)[1] < 2 * room[1]
        else float(f"{0.6 * room[1] / longest:.2g}")
    )
    scale, foot = min(max(scale, 1e-6), 1e4), np.where([1, 0, 1], (low + high) / 2, low)
    is_astray = np.abs(foot).max() > 0.25 * longest
    return {"path": path, "position": (spot - is_astray * scale * foot).round(3), "scale": scale, "perches": SEATS}


def another_model(table: str, path: str) -> Changes:
    """The axes and the clips of the one before would not fit it."""
    fresh = plain(Model(path=path))
    return flatten({table: {key: fresh[key] for key in ("path", "forward", "up", "clips")}})


def new_curve(scene: Scene) -> list[list[float]]:
    """A ring that rises and falls, well within the box."""
    turns = np.arange(6) * np.pi / 3
    shares = np.column_stack([0.36 * np.cos(turns), 0.55 + 0.18 * np.sin(2 * turns + 1), 0.3 * np.sin(turns)])
    points: list[list[float]] = (shares * scene.world.size).round(1).tolist()
    return points
