"""Detecting a flock that runs slowly, and suggesting fewer neighbours or the GPU."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.engine.vectors import length
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame

SLOW_FRACTION = 0.5  # of the playback speed
MIN_SLOW_SECONDS = 1.0
CROWDED_NEIGHBORS = 700  # a flock left to itself contracts to about 400
TARGET_NEIGHBORS = 30  # for birds spread evenly through a grown box
# The neighbour count is estimated from the distances between two samples of the birds.
QUERY_SAMPLE_SIZE = 16
CANDIDATE_SAMPLE_SIZE = 20_000


class SlowFlockAdvisor:
    """Suggests a remedy once the flock has been slow for a while, once for each scene and flock size."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._slow_seconds = 0.0
        self._advised_case: tuple[Scene, int] | None = None  # the opened scene, and the number of birds

    def poll(self, seconds: float) -> None:
        session = self._session
        runner = session.runner
        is_slow = not runner.paused and runner.real_time_factor < SLOW_FRACTION * session.scene.playback.speed
        self._slow_seconds = self._slow_seconds + seconds if is_slow else 0.0
        case = (session.opened_scene, sum(map(len, runner.latest.species.values())))
        if self._slow_seconds < MIN_SLOW_SECONDS or case == self._advised_case or session.notifications.current:
            return
        self._slow_seconds = 0.0
        has_advised = self._advise(runner.latest)
        if has_advised or session.scene.engine == "gpu":  # on the GPU, each estimate downloads the birds
            self._advised_case = case

    def _advise(self, frame: Frame) -> bool:
        """Show the remedies that apply. Returns whether there are any."""
        session = self._session
        scene = session.scene
        text = "This many birds are slow on the CPU."
        actions: dict[str, Callable[[], object]] = {}
        if session.has_gpu and scene.engine != "gpu" and not session.is_replay:
            actions["Use the GPU"] = partial(session.change, {"engine": "gpu"})

        neighbors = estimate_neighbor_count(frame)
        if neighbors >= CROWDED_NEIGHBORS:
            text = f"The flock is slow because each bird has about {round(neighbors, -2):,} neighbours."
            actions["Grow the box"] = partial(self._grow_box, frame)
            if scene.flock.rules == "boids" and scene.perception.neighbors == "radius":  # zones are always radii
                use_nearest = partial(session.change, {"perception.neighbors": "nearest"})
                actions[f"Nearest {scene.perception.nearest}"] = use_nearest
        if actions:
            session.notifications.show(text, actions=actions)
        return bool(actions)

    def _grow_box(self, frame: Frame) -> None:
        with self._session.undoable("growing the box"):
            self._session.change(_changes_to_grow_box(frame))
            commands.restart(self._session)


def estimate_neighbor_count(frame: Frame) -> int:
    """About how many birds lie within a bird's largest search radius."""
    positions = frame.of_flocks("positions")
    radius = _largest_radius(frame.scene)
    if not (len(positions) and radius):
        return 0
    queries = positions[:: len(positions) // QUERY_SAMPLE_SIZE + 1].T
    candidates = positions[:: len(positions) // CANDIDATE_SAMPLE_SIZE + 1].T
    distances = length(frame.world.box.minimum_image(candidates[:, None] - queries[:, :, None]))
    return round(float(np.mean(distances < radius)) * len(positions))


def _changes_to_grow_box(frame: Frame) -> Changes:
    """A box in which the birds start well spread, with the camera framing it."""
    scene = frame.scene
    radius = _largest_radius(scene)
    size = np.array(scene.world.size)
    volume = len(frame.of_flocks("ids")) * 4 / 3 * math.pi * radius**3 / TARGET_NEIGHBORS
    if scene.world.flat:
        area = volume * 3 / 4 / radius  # the same number of discs as of spheres
        scale = np.array([1, 0, 1]) * math.sqrt(area / (size[0] * size[2]))
    else:
        scale = np.full(3, math.cbrt(volume / size.prod()))
    size = np.minimum((size * scale.clip(1)).round(1), COORDINATE_RANGE[1])
    return {
        "world.size": size,
        "start": {"center": None, "size": (0.9 * size).round(1), "region": "box", "room": 0},
        "camera": {"target": None, "distance": None},
    }


def _largest_radius(scene: Scene) -> float:
    """The largest radius that an active rule searches, or 0."""
    rules = [scene.separation]
    if scene.perception.neighbors == "radius" or scene.flock.rules != "boids":
        rules += [scene.cohesion, scene.alignment]
    return float(max((rule.radius for rule in rules if rule.enabled and rule.weight > 0), default=0))
