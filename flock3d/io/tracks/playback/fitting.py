"""Fitting a scene to tracks that have none: a box, a camera, markers and distances at the animals' own scale."""

from typing import Any

import numpy as np
import scipy

from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.engine.vectors import length
from flock3d.scene.animal_scale import MAX_MEADOW_DISTANCE, PIGEON_WINGSPAN, measure_distances
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.recording.arrays import TrackArrays

FOLLOW_FACTOR = 12.0  # the camera follows a group that ranges over more than this many of its radii
# Playback is sped up if an animal would take too long to cross the view, and the tracks are long. All are screen time.
MAX_CROSSING_SECONDS = 20.0
SPED_UP_CROSSING_SECONDS = 4.0
MAX_REAL_TIME_SECONDS = 120
ASSUMED_FRAME_RATE = 30  # of tracks whose times are frames


def fit_scene(tracks: TrackArrays) -> Scene:
    speeds = length(tracks.velocities)
    min_speed, max_speed = np.quantile(speeds, [0.01, 0.99])
    box_size = np.abs(tracks.positions).max(axis=1) * (2.02, 1.2, 2.02)
    changes = {
        "world": {
            "size": [_round_and_clamp(side, 0.1, COORDINATE_RANGE[1], digits=3) for side in box_size],
            "boundary": "open",
        },
        "flock.min_speed": _round_and_clamp(min_speed, 0.01, 200, digits=3),
        "flock.max_speed": _round_and_clamp(max_speed, 0.01, 200, digits=3),
        "measures.plots": True,
    }
    radius = _group_radius(tracks)
    if tracks.is_birdlike:
        return with_changes(Scene(), changes | _bird_settings(radius))
    return with_changes(Scene(), changes | _marker_settings(tracks, radius, float(np.quantile(speeds, 0.75))))


def _bird_settings(radius: float) -> dict[str, Any]:
    """Pigeons over the meadow; or on the plain stage, which draws them large, if the camera has to be far off."""
    distance = _round_and_clamp(2.6 * radius, 8, 1e6, digits=3)
    return {
        "flock.model": {"path": "pigeon", "size": PIGEON_WINGSPAN},
        "camera": {"mode": "track", "distance": distance, "pitch": 8},
        "look": {"trails": 2, "time_of_day": 15.5, "stage": "plain" if distance > MAX_MEADOW_DISTANCE else "meadow"},
    }


def _marker_settings(tracks: TrackArrays, radius: float, speed: float) -> dict[str, Any]:
    """Spheres with trails on the plain stage, seen from above if they keep nearly to a plane."""
    extent = np.ptp(tracks.positions, axis=1)
    is_flat = extent[1] < 0.2 * extent.max()
    is_followed = 0 < FOLLOW_FACTOR * radius < extent.max()
    view_width = 5 * radius if is_followed else float(extent.max()) or 1.0
    camera: dict[str, Any] = {"pitch": 90, "yaw": 0, "field_of_view": 20} if is_flat else {}
    if is_followed:
        camera |= {"mode": "track", "distance": _round_and_clamp(view_width * (2.8 if is_flat else 1.2), 0.05, 1e6)}

    crossing_time = view_width / speed if speed else 1.0  # in the tracks' unit of time
    playback_speed = _playback_speed(tracks, crossing_time)
    spacing = _median_spacing(tracks)
    marker_size = min(view_width / 60, spacing / 2 or np.inf)
    changes: dict[str, Any] = {
        "dt": _round_and_clamp(playback_speed / 60, 1 / 60, 0.2, digits=6),
        "flock.model": {"path": "sphere", "size": _round_and_clamp(marker_size, 0.01, 20)},
        "camera": camera,
        "look": {"stage": "plain", "trails": _round_and_clamp(min(crossing_time / 5, 3 * playback_speed), 0, 1e6)},
        "playback.speed": playback_speed,
    }
    distances = measure_distances(spacing, tracks.units.length == "m")
    return changes | {key: _round_and_clamp(distance, 0, 10_000) for key, distance in distances.items()}


def _playback_speed(tracks: TrackArrays, crossing_time: float) -> float:
    """How many of the tracks' units of time to play in a second."""
    real_time = 1 if tracks.units.time == "s" else ASSUMED_FRAME_RATE
    if crossing_time / real_time < MAX_CROSSING_SECONDS or tracks.duration / real_time < MAX_REAL_TIME_SECONDS:
        return real_time
    return _round_and_clamp(crossing_time / SPED_UP_CROSSING_SECONDS, 1, 100_000, digits=1)


def _group_radius(tracks: TrackArrays) -> float:
    """The radius about the centroid that holds 90% of the animals, as a median over time."""
    radii = [np.quantile(length(each - each.mean(axis=1, keepdims=True)), 0.9) for each in tracks.sampled_positions]
    return float(np.median(radii or [0]))


def _median_spacing(tracks: TrackArrays) -> float:
    """The median distance to the nearest neighbour; 0 if there never are two animals."""
    groups = [positions.T for positions in tracks.sampled_positions if positions.shape[1] > 1]
    distances = [scipy.spatial.KDTree(points).query(points, k=[2])[0] for points in groups]
    return float(np.median(np.concatenate(distances))) if distances else 0.0


def _round_and_clamp(value: float, low: float, high: float, digits: int = 2) -> float:
    """Round to significant digits, so that a saved scene is readable, and keep within the setting's range."""
    return min(max(float(f"{value:.{digits}g}"), low), high)
