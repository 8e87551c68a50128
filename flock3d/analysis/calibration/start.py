"""The scene that tuning starts from, and the ranges that it searches, all at the scale of the recorded animals.

Everything here comes from the part of the recording that is tuned on.
"""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from flock3d.analysis.calibration.observations import Observations, mean, quantile
from flock3d.analysis.calibration.recording import SplitRecording
from flock3d.analysis.calibration.space import Interval, allowed, changes_at, rounded
from flock3d.analysis.calibration.statistics import reach, summarize
from flock3d.behaviors.flocking.alignment import ALIGNMENT_GAIN
from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.behaviors.flocking.separation import SEPARATION_GAIN
from flock3d.behaviors.flocking.wander import HORIZONTAL_GAIN
from flock3d.behaviors.guidance.roost import GATHERING_PULL, HEIGHT_GAIN, ROOST_PULL
from flock3d.core.errors import Flock3DError
from flock3d.scene.animal_scale import MAX_MEADOW_DISTANCE, MIN_BIRD_SPEED, PIGEON_WINGSPAN, measure_distances
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import WorldSettings

SPEEDS = (0.0125, 160.0)  # m/s: the mean speeds that leave room to tune within a scene's limits
MIN_TURN_RATE = 1.0  # °/s; it keeps the scales of force above 0 for animals that go straight
TRANSIT_ORDER = 0.8  # animals whose headings agree this well over the whole recording are passing through
TRANSIT_SECONDS = 15  # of straight flight, from the middle of their arena to its edge
ROOST_FRACTION = 0.6  # of the arena's radius; the rest is room to turn in
BOX_MARGIN = 1.3  # round the arena, which a fixed camera frames
GROUND_CLEARANCE = 15.0  # m, for birds
STEPS_PER_TIMESCALE = 12
MAX_CROSSING_SECONDS = 20.0  # playback is sped up for animals that take longer to cross the view
FOLLOW_FACTOR = 6.0  # the camera follows a group whose arena is wider than this many of its own widths


@dataclass(frozen=True)
class Scales:
    """The typical sizes of things in a recording."""

    seen: Observations
    lag: float  # s
    speed: float  # m/s
    spacing: float  # m
    turn_rate: float  # rad/s
    group_radius: float  # m that hold most of the animals
    arena_radius: float  # m, horizontally
    height_spread: float  # m, the standard deviation of the heights

    @classmethod
    def of(cls, recording: SplitRecording) -> Self:
        seen = recording.tuning
        summary = summarize(seen)
        speed = summary["speed"]
        if not summary["spacing"]:
            raise Flock3DError("these animals share their positions; calibration needs a track of its own for each")
        is_in_transit = math.hypot(*map(mean, seen.heading.T)) > TRANSIT_ORDER
        return cls(
            seen,
            recording.lag,
            speed,
            summary["spacing"],
            math.radians(max(summary["turn_rate"], MIN_TURN_RATE)),
            quantile(np.linalg.norm(seen.offset, axis=1), 0.9),
            max(reach(seen), TRANSIT_SECONDS * speed if is_in_transit else summary["spacing"]),
            float(np.std(seen.position[:, 1] - seen.position[0, 1])),
        )

    @property
    def acceleration(self) -> float:
        """Of a typical turn, m/s²."""
        return self.speed * self.turn_rate

    @property
    def timescale(self) -> float:
        """The time to travel one spacing, s, or the lag if that is longer."""
        return max(self.spacing / self.speed, self.lag)

    @property
    def is_flat(self) -> bool:
        return self.height_spread == 0

    @property
    def is_birdlike(self) -> bool:
        return self.speed > MIN_BIRD_SPEED


def starting_scene(scales: Scales, world: WorldSettings) -> Scene:
    """Boids that heed their seven nearest. `world` is the tracks' own, which is kept if it has walls or wraps."""
    if not SPEEDS[0] <= scales.speed <= SPEEDS[1]:
        raise Flock3DError(
            f"these animals move at {scales.speed:.3g} m/s, and calibration needs {SPEEDS[0]:g} to {SPEEDS[1]:g}; "
            "check the frame rate, or give a scale that brings them into that range, as --scale or scale="
        )
    seen = scales.seen
    is_open = world.boundary == "open"
    changes = {
        "dt": min(max(int(60 * scales.timescale / STEPS_PER_TIMESCALE), 1) / 60, scales.lag, 0.2),
        "world": world,
        "perception.neighbors": "nearest",
        "flock.count": int(seen.count.max()),
        # Gravity is not to scale, and would swamp anything slower than a bird.
        "flock.realism": float(scales.is_flat or scales.is_birdlike),
    }
    numbers = {
        "flock.max_acceleration": max(1.5 * quantile(seen.acceleration, 0.99), 8 * scales.acceleration),
        "flock.max_turn_rate": max(1.5 * quantile(seen.turn_rate, 0.99), 8 * math.degrees(scales.turn_rate)),
        "flock.model.size": _model_size(scales),
        **measure_distances(scales.spacing),
    }
    scene = with_changes(Scene(), changes | {key: allowed(key, rounded(value)) for key, value in numbers.items()})
    scene = with_changes(scene, {"world.flat": scales.is_flat} | (_arena(scales) if is_open else {}))
    scene = with_changes(scene, _start(scales, scene) | _view(scales, scene))
    axes = default_axes(scales, scene)
    return with_changes(scene, changes_at(axes, [0.5] * len(axes)))


def default_axes(scales: Scales, scene: Scene) -> list[Interval]:
    """Each rule's force runs from negligible to dominant, as a multiple of the acceleration in a typical turn."""
    force = scales.acceleration
    speeds = scales.seen.speed
    speed_limits = {
        "flock.min_speed": min(0.9 * quantile(speeds, 0.01) / scales.speed, 1),
        "flock.max_speed": max(1.1 * quantile(speeds, 0.99) / scales.speed, 1),
    }
    axes = [
        _interval("flock.cruise_speed", scales.speed, 0.7, 1.3, speed_limits),
        _interval("flock.noise", force / HORIZONTAL_GAIN, 0.1, 5),
        _interval("alignment.weight", scales.turn_rate / ALIGNMENT_GAIN, 0.1, 40),
        _interval("cohesion.weight", force / (COHESION_GAIN * scales.spacing), 0.005, 2),
        _interval("separation.weight", force * scales.spacing / SEPARATION_GAIN, 0.02, 3),
        _interval("separation.radius", scales.spacing, 0.4, 2.5),
    ]
    if scene.roost.weight:
        axes.append(_interval("roost.weight", _circling_weight(scales), 1, 15))
        axes.append(_interval("roost.gathering", _gathering(scales, scene.roost.radius), 0.02, 2))
    return [axis for axis in axes if axis.low < axis.high]


def _interval(key: str, unit: float, low: float, high: float, followers: dict[str, float] | None = None) -> Interval:
    return Interval(key, allowed(key, rounded(low * unit)), allowed(key, rounded(high * unit)), followers or {})


def _circling_weight(scales: Scales) -> float:
    """The roost's weight that just holds an animal on the arena's edge."""
    return scales.speed**2 / scales.arena_radius / ROOST_PULL


def _gathering(scales: Scales, roost_radius: float) -> float:
    """The gathering that gives a typical turn at the group's edge. Without any, a flock splits sooner or later."""
    return scales.acceleration / GATHERING_PULL * max(roost_radius / 2 / scales.group_radius, 1 / 3)


def _arena(scales: Scales) -> dict[str, Any]:
    """Open space, and a roost that turns the animals back within the range that they were seen in."""
    clearance = GROUND_CLEARANCE if scales.is_birdlike else scales.spacing
    height = rounded(clearance + 3 * scales.height_spread)
    radius = ROOST_FRACTION * scales.arena_radius
    weight = 3 * _circling_weight(scales)
    numbers = {
        "roost.weight": weight,
        "roost.radius": radius,
        "roost.height_weight": 0.3 * scales.acceleration / (HEIGHT_GAIN * weight * (scales.height_spread or math.inf)),
    }
    half_width = BOX_MARGIN * scales.arena_radius
    size = [allowed("world.size", rounded(2 * half)) for half in (half_width, height, half_width)]
    place = {"world.size": size, "roost.position": [0, size[1] / 2, 0]}
    return place | {key: allowed(key, rounded(value)) for key, value in numbers.items()}


def _start(scales: Scales, scene: Scene) -> dict[str, Any]:
    """The group starts much as it will go on."""
    if scene.world.boundary == "wrap":
        changes: dict[str, Any] = {"start.size": scene.world.size}
    else:
        count = scene.flock.count
        # The diameter of a disc or a ball in which points at random have the recorded spacing.
        diameter = scales.spacing * (2.3 * math.sqrt(count) if scales.is_flat else 2.2 * math.cbrt(count))
        size = [rounded(min(diameter, side)) for side in scene.world.size]
        changes = {"start.region": "ball", "start.size": size}
    if mean(scales.seen.polarization) > 0.5:
        changes["start.velocity"] = [rounded(scales.speed), 0, 0]
    return changes


def _model_size(scales: Scales) -> float:
    """A fish is about twice as long as its size."""
    if scales.is_birdlike:
        return min(PIGEON_WINGSPAN, scales.spacing)
    return min(scales.spacing / 2, scales.arena_radius / 15)


def _view(scales: Scales, scene: Scene) -> dict[str, Any]:
    """Birds over the meadow, and anything else on the plain stage: from above, if it is flat."""
    arena_width = max(scene.world.size)
    is_followed = scene.world.boundary == "open" and (
        scales.is_birdlike or arena_width > FOLLOW_FACTOR * 2 * scales.group_radius
    )
    distance = allowed("camera.distance", rounded(max(2.4 * scales.group_radius, 12 * scene.flock.model.size), 2))
    is_outdoors = scales.is_birdlike and not scales.is_flat and distance <= MAX_MEADOW_DISTANCE
    camera: dict[str, Any] = {}
    if is_followed:  # birds show best against the sky
        camera = {"mode": "track", "distance": distance, "pitch": -14 if is_outdoors else 20}
    if scales.is_flat:
        camera |= {"pitch": 90, "yaw": 0}
    crossing_time = (distance if is_followed else arena_width) / scales.speed
    return {
        "flock.model.path": "pigeon" if scales.is_birdlike else "fish",
        "camera": camera,
        "look.stage": "meadow" if is_outdoors else "plain",
        "look.guides": scene.world.boundary != "open",
        "look.scale_bar": not is_outdoors,
        "look.trails": 0 if is_outdoors else rounded(min(3 * scales.timescale, crossing_time / 4), 2),
        "playback.speed": allowed("playback.speed", max(rounded(crossing_time / MAX_CROSSING_SECONDS, 1), 1)),
    }
