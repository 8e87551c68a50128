"""Noticing that a flock is slow, and the ways out: fewer neighbours, or the GPU."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from flock3d.app.editing.session import Session
from flock3d.app.notices import Notice
from flock3d.core.setting_types import ANYWHERE
from flock3d.geometry.vectors import length
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame

SLOW = 0.5  # of the playback speed
SLOW_FOR = 1.0  # s
CROWDED = 700  # neighbours; a flock left to itself draws together to about 400
ROOMY = 30  # neighbours, of birds spread through the box
ASKED, AMONG = 16, 20_000  # birds in the two samples


def neighbors_each(frame: Frame) -> int:
    """About how many birds lie within a bird's widest radius."""
    positions, radius = frame.of_flocks("positions"), _widest_radius(frame.scene)
    if not (len(positions) and radius):
        return 0
    asked, among = (positions[:: len(positions) // size + 1].T for size in (ASKED, AMONG))
    distances = length(frame.world.box.minimum_image(among[:, None] - asked[:, :, None]))
    return round(float(np.mean(distances < radius)) * len(positions))


def grown_box(frame: Frame) -> Changes:
    """Large enough for the birds to start well spread, with the camera framing it."""
    scene, count = frame.scene, len(frame.of_flocks("ids"))
    room = count * 4 / 3 * math.pi * _widest_radius(scene) ** 3 / ROOMY
    size = np.array(scene.world.size)
    if scene.world.flat:
        scale = np.array([1, 0, 1]) * math.sqrt(room * 3 / 4 / _widest_radius(scene) / (size[0] * size[2]))
    else:
        scale = np.full(3, math.cbrt(room / size.prod()))
    size = np.minimum((size * scale.clip(1)).round(1), ANYWHERE[1])
    return {
        "world.size": size,
        "start": {"center": None, "size": (0.9 * size).round(1), "region": "box", "room": 0},
        "camera": {"target": None, "distance": None},
    }


def nearest_few(scene: Scene) -> Changes:
    """None for zones, which are always radii, or where it is the separation's radius that is crowded."""
    can_change = scene.flock.rules == "boids" and scene.perception.neighbors == "radius"
    return {"perception.neighbors": "nearest"} if can_change else {}


def _widest_radius(scene: Scene) -> float:
    by_radius = scene.perception.neighbors == "radius" or scene.flock.rules != "boids"
    rules = [scene.separation, *[scene.cohesion, scene.alignment] * by_radius]
    return float(max(rule.radius * rule.enabled * (rule.weight > 0) for rule in rules))


class CrowdingWatch:
    def __init__(self, session: Session) -> None:
        self._session, self._slow_for = session, 0.0  # s
        self._offered: tuple[Scene, int] | None = None  # the scene as opened and the flock size, at the last offer

    def poll(self, seconds: float) -> None:
        """Once for each flock size, offer a way out when the flock has been slow for a while."""
        session = self._session
        runner, frame = session.runner, session.runner.latest
        is_slow = not runner.paused and runner.pace < SLOW * session.scene.playback.speed
        self._slow_for = self._slow_for + seconds if is_slow else 0.0
        case = (session.opened, sum(map(len, frame.species.values())))
        if self._slow_for < SLOW_FOR or case == self._offered or session.notices.current:
            return
        self._slow_for, neighbors = 0.0, neighbors_each(frame)
        offers: dict[str, Callable[[], object]] = {}
        if session.has_gpu and session.scene.engine != "gpu" and not session.is_replay:
            offers["Use the GPU"] = partial(session.change, {"engine": "gpu"})
        if neighbors < CROWDED:
            if offers or session.scene.engine == "gpu":  # where asking again would fetch the birds each time
                self._offered = case
            if offers:
                session.notices.current = Notice("So many birds are slow on the processor.", offers=offers)
            return

        def grow() -> None:
            with session.history.step("growing the box"):
                session.change(grown_box(frame))
                session.restart()

        offers["Grow the box"] = grow
        if changes := nearest_few(session.scene):
            offers[f"Nearest {session.scene.perception.nearest}"] = partial(session.change, changes)
        text = f"Each bird has about {round(neighbors, -2):,} neighbours, which is what makes the flock slow."
        session.notices.current, self._offered = Notice(text, offers=offers), case
