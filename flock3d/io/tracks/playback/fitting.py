"""A scene to suit tracks that have none: a box, a camera, markers and distances at the animals' own scale."""

from typing import Any

import numpy as np
import scipy

from flock3d.core.setting_types import ANYWHERE
from flock3d.geometry.vectors import length
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.recording.arrays import TrackArrays

PIGEON = 0.66  # m of wingspan
OUT_OF_SIGHT = 60.0  # m; further off, a pigeon is a speck
BIRDS_APART = (0.8, 5.0)  # m to the nearest; for animals spaced like this, the usual distances suit
LINKING, COLLISION = 3.0, 0.2  # of the usual distance to the nearest, for the others
SPREAD_OUT = 12.0  # times a group's radius; a wider range is followed, and a narrower one is shown whole
CROSSING_TAKES = (20.0, 4.0)  # s on the screen to cross the view: the most that is left as it is, and what it becomes


def fitted(tracks: TrackArrays) -> Scene:
    reaches = [np.quantile(length(each - each.mean(axis=1, keepdims=True)), 0.9) for each in tracks.flocks]
    radius, speeds = float(np.median(reaches or [0])), length(tracks.velocities)
    slowest, fastest = (_rounded(each, 0.01, 200, 3) for each in np.quantile(speeds, [0.01, 0.99]))
    size = [_rounded(each, 0.1, ANYWHERE[1], 3) for each in np.abs(tracks.positions).max(axis=1) * (2.02, 1.2, 2.02)]
    common = {"world": {"size": size, "boundary": "open"}, "flock.min_speed": slowest, "flock.max_speed": fastest}
    own = _for_birds(radius) if tracks.flies else _for_others(tracks, radius, float(np.quantile(speeds, 0.75)))
    return with_changes(Scene(), common | own | {"measures.plots": True})


def _for_birds(radius: float) -> dict[str, Any]:
    """The camera follows the flock closely enough to see them, or else the plain stage draws them large."""
    distance = _rounded(2.6 * radius, 8, 1e6, 3)
    return {
        "flock.model": {"path": "pigeon", "size": PIGEON},
        "camera": {"mode": "track", "distance": distance, "pitch": 8},
        "look": {"trails": 2, "time_of_day": 15.5, "stage": "plain" if distance > OUT_OF_SIGHT else "meadow"},
    }


def _for_others(tracks: TrackArrays, radius: float, speed: float) -> dict[str, Any]:
    """Markers with trails on the plain stage, from above if they keep nearly to a plane."""
    reach, spacing = np.ptp(tracks.positions, axis=1), _spacing(tracks)
    is_followed, is_flat = 0 < SPREAD_OUT * radius < reach.max(), reach[1] < 0.2 * reach.max()
    across = 5 * radius if is_followed else float(reach.max()) or 1.0
    camera: dict[str, Any] = {"pitch": 90, "yaw": 0, "field_of_view": 20} if is_flat else {}
    if is_followed:
        camera |= {"mode": "track", "distance": _rounded(across * (2.8 if is_flat else 1.2), 0.05, 1e6)}
    crossing = across / speed if speed else 1.0  # in the tracks' own time
    pace: float = 30 if tracks.units.time != "s" else 1
    is_in_real_time = crossing / pace < CROSSING_TAKES[0] or tracks.duration / pace < 120
    pace = pace if is_in_real_time else _rounded(crossing / CROSSING_TAKES[1], 1, 100_000, 1)
    changes: dict[str, Any] = {
        "dt": _rounded(pace / 60, 1 / 60, 0.2, 6),
        "flock.model": {"path": "sphere", "size": _rounded(min(across / 60, spacing / 2 or np.inf), 0.01, 20)},
        "camera": camera,
        "look": {"stage": "plain", "trails": _rounded(min(crossing / 5, 3 * pace), 0, 1e6)},
        "playback.speed": pace,
    }
    if spacing and not (tracks.units.length == "m" and BIRDS_APART[0] <= spacing <= BIRDS_APART[1]):
        changes["measures.linking_distance"] = _rounded(LINKING * spacing, 0, 10_000)
        changes["measures.collision_distance"] = _rounded(COLLISION * spacing, 0, 10_000)
    return changes


def _spacing(tracks: TrackArrays) -> float:
    """The median distance to the nearest animal; 0 if there never are two."""
    gaps = [scipy.spatial.KDTree(each.T).query(each.T, [2])[0] for each in tracks.flocks if each.shape[1] > 1]
    return float(np.median(np.concatenate(gaps))) if gaps else 0.0


def _rounded(value: float, least: float, most: float, digits: int = 2) -> float:
    return min(max(float(f"{value:.{digits}g}"), least), most)
