"""Detecting a flock that runs slowly, and suggesting fewer neighbours or the GPU."""

from collections.abc import Callable
from functools import partial

import numpy as np

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.engine.vectors import length
from flock3d.scene.crowding import CROWDED_NEIGHBORS, crowded_species, roomy_size, search_radius
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK, Species
from flock3d.sim.frame import Frame

SLOW_FRACTION = 0.5  # of the playback speed
MIN_SLOW_SECONDS = 1.0
# The neighbour count is estimated from the distances between two samples of the birds.
QUERY_SAMPLE_SIZE = 16
CANDIDATE_SAMPLE_SIZE = 20_000


class SlowFlockAdvisor:
    """Suggests a remedy, once for each scene and flock size: at once for a crowded box, or else after a slow while."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._slow_seconds = 0.0
        self._seen_case: tuple[Scene, int] | None = None  # the opened scene, and the number of birds
        self._advised_case: tuple[Scene, int] | None = None

    def poll(self, seconds: float) -> None:
        session = self._session
        runner = session.runner
        is_slow = not runner.paused and runner.real_time_factor < SLOW_FRACTION * session.scene.playback.speed
        self._slow_seconds = self._slow_seconds + seconds if is_slow else 0.0
        case = (session.opened_scene, sum(map(len, runner.latest.species.values())))
        if case == self._advised_case or session.notifications.current:
            return
        is_new = case != self._seen_case
        self._seen_case = case
        starts_crowded = is_new and not session.is_replay and crowded_species(runner.latest.scene)
        if self._slow_seconds < MIN_SLOW_SECONDS and not starts_crowded:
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
            self._session.change(_changes_to_grow_box(frame.scene))
            commands.restart(self._session)


def estimate_neighbor_count(frame: Frame) -> int:
    """About how many birds lie within a bird's largest search radius."""
    positions = frame.of_flocks("positions")
    radius = search_radius(_slowest_species(frame.scene))
    if not (len(positions) and radius):
        return 0
    queries = positions[:: len(positions) // QUERY_SAMPLE_SIZE + 1].T
    candidates = positions[:: len(positions) // CANDIDATE_SAMPLE_SIZE + 1].T
    distances = length(frame.world.box.minimum_image(candidates[:, None] - queries[:, :, None]))
    return round(float(np.mean(distances < radius)) * len(positions))


def _changes_to_grow_box(scene: Scene) -> Changes:
    """A box in which the birds start well spread, with the camera framing it."""
    size = np.array(roomy_size(scene, _slowest_species(scene)), float)
    return {
        "world.size": size,
        "start": {"center": None, "size": (0.9 * size).round(1), "region": "box", "room": 0},
        "camera": {"target": None, "distance": None},
    }


def _slowest_species(scene: Scene) -> Species:
    crowded = crowded_species(scene)
    return crowded[0] if crowded else scene.all_species[FLOCK]
