"""Measures how flocks make random marks, against the same flights without them, and prints a table.

    python -m scripts.marks [SEEDS]

Each run has three marks of radius 2 m, anywhere that is not refused. With "spare" time a leg lasts 4 to 20 s. At the
"limit" each mark is at the earliest frame that is not refused.
"""

import re
import sys
from typing import Any, NamedTuple

import numpy as np

from flock3d import Scene, Simulation, load_scene
from flock3d.core.errors import MarkError
from flock3d.scene.keys import with_changes
from flock3d.sim.sampling import frames_at
from scripts.validation.markdown import table

FPS = 24
MARKS = 3
SETTLING_FRAMES = 48  # left out of the least speed and the polarization, since a scattered flock has neither yet
SMOOTHING_FRAMES = 5  # over which the centre's acceleration is taken
AERODYNAMIC = {"flight": "aerodynamic", "cruise_speed": 10, "max_speed": 15}
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "`boids`, 200 birds": ("boids", {"flock.count": 200}),
    "`boids`, flat, 100": ("boids", {"flock.count": 100, "world.flat": True}),
    "`boids`, aerodynamic in a 3 m/s wind, 150": (
        "boids",
        {"flock": {"count": 150, **AERODYNAMIC}, "aerodynamics.wind": [3, 0, 0], "world.size": [90, 40, 90]},
    ),
    "`meadow`, 200": ("meadow", {"flock.count": 200}),
    "`tower`, 130": ("tower", {}),
    "`murmuration`, 500": ("murmuration", {"flock.count": 500}),
}


class Flight(NamedTuple):
    misses: list[float]  # m, at each mark
    least_speed: float  # m/s, of the centre
    greatest_acceleration: float  # m/s², of the centre
    polarization: float  # the mean


def with_random_marks(scene: Scene, has_spare_time: bool) -> Scene:
    rng = np.random.default_rng(scene.seed)
    is_open = scene.world.boundary == "open"
    low, high = ((-0.2, 0.2, -0.2), (0.2, 0.35, 0.2)) if is_open else ((-0.5, 0, -0.5), (0.5, 1, 0.5))
    while len(scene.marks) < MARKS:
        frame = max((each.frame or 1 for each in scene.marks), default=1)
        frame += int(rng.integers(4 * FPS, 20 * FPS)) if has_spare_time else 1
        scene = _with_mark(scene, {"frame": frame, "position": rng.uniform(low, high) * scene.world.size})
    return scene


def _with_mark(scene: Scene, mark: dict[str, Any]) -> Scene:
    """Take the advice of a refusal, as a user would. If that gives no frame, leave the mark out."""
    marked = with_changes(scene, {"marks": [*scene.marks, mark]})
    try:
        Simulation(marked).step()
    except MarkError as error:
        advice = re.search(r"earliest frame that can is (\d+)", str(error))
        return _with_mark(scene, mark | {"frame": int(advice[1])}) if advice else scene
    return marked


def fly(scene: Scene, guided: bool) -> Flight:
    """A radius does not alter the flight, so it is widened, and a miss is measured and does not stop the run."""
    marks = [{**dict(each), "radius": 10_000} for each in scene.marks] if guided else []
    frames = [each.frame or 1 for each in scene.marks]
    sim = Simulation(with_changes(scene, {"marks": marks}))
    samples = [
        [frame.birds.positions.mean(axis=0), frame.birds.velocities.mean(axis=0), frame.birds.headings.mean(axis=0)]
        for frame in frames_at(sim, np.arange(max(frames)) / FPS)
    ]
    centers, velocities, headings = np.swapaxes(samples, 0, 1)
    offsets = centers[np.subtract(frames, 1)] - [sim.frame.world.box.on_plane(each.position) for each in scene.marks]
    changes = velocities[SMOOTHING_FRAMES:] - velocities[:-SMOOTHING_FRAMES]
    return Flight(
        np.linalg.norm(offsets, axis=1).tolist(),
        np.linalg.norm(velocities[SETTLING_FRAMES:], axis=1).min(),
        np.linalg.norm(changes, axis=1).max() * FPS / SMOOTHING_FRAMES,
        np.linalg.norm(headings[SETTLING_FRAMES:], axis=1).mean(),
    )


def summarize(flights: list[Flight]) -> list[str]:
    misses = np.concatenate([each.misses for each in flights])
    speeds, accelerations, polarizations = np.array([each[1:] for each in flights]).T
    return [
        f"{np.median(misses):.2f} ({misses.max():.1f})",
        f"{(misses > 2).sum()} of {len(misses)}",
        f"{np.median(speeds):.1f} ({speeds.min():.1f})",
        f"{np.median(accelerations):.0f} ({accelerations.max():.0f})",
        f"{polarizations.mean():.2f}",
    ]


def main() -> None:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    rows = []
    for title, (name, changes) in CASES.items():
        scenes = [load_scene(name, changes | {"seed": seed, "shot.fps": FPS}) for seed in range(seeds)]
        spare = [with_random_marks(scene, has_spare_time=True) for scene in scenes]
        limit = [with_random_marks(scene, has_spare_time=False) for scene in scenes]
        rows += [
            [title, "spare", *summarize([fly(scene, guided=True) for scene in spare])],
            ["", "limit", *summarize([fly(scene, guided=True) for scene in limit])],
            ["", "unguided", *summarize([fly(scene, guided=False) for scene in spare])],
        ]
    header = ["scene", "time", "miss, m", "missed", "least speed, m/s", "greatest acceleration, m/s²", "polarization"]
    print(table(header, rows))


if __name__ == "__main__":
    main()
