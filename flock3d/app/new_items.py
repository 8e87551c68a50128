"""What a new tree, pole, obstacle or model starts as."""

import numpy as np

from flock3d.scene.keys import Changes, flatten, plain
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.place import Tree

GOLDEN_ANGLE = 2.39996  # radians; things placed this far apart round a circle never line up


def new_item(scene: Scene, table: str) -> Changes:
    """Sized for the box, and away from those already there."""
    count, size = len(scene.get(table)), np.array(scene.world.size)
    spot = (0.25 * size * (np.cos(GOLDEN_ANGLE * count), 0, np.sin(GOLDEN_ANGLE * count)) * bool(count)).round(1)
    half_pole, height = size * (0.2, 0, 0), np.array([0, round(0.3 * size[1], 1), 0])
    new: dict[str, Changes] = {
        "trees": {"position": spot, "height": min(max(size[1] / 2, 0.5), Tree().height), "seed": count + 1},
        "poles": {"start": spot + height - half_pole, "end": spot + height + half_pole},
        "obstacles": {
            "center": spot + size * (0, 0.5, 0),
            "radius": max(round(size[0] / 18, 1), 0.01),
            "height": size[1],
        },
    }
    return new[table]


def another_model(table: str, path: str) -> Changes:
    """The axes and the clips of the one before would not fit it."""
    fresh = plain(Model(path=path))
    return flatten({table: {key: fresh[key] for key in ("path", "forward", "up", "clips")}})
