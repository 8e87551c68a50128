"""Short ways to set up and watch a flock."""

import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

import flock3d
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from flock3d.sim.birds import ARRAYS

ROOT = Path(__file__).parents[1]
RELEASED_MEADOW = str(ROOT / "tests/released/files/meadow.toml")  # larger birds, more spread out, in a smaller tree
GPU = pytest.param("gpu", marks=pytest.mark.gpu)
ENGINES = pytest.mark.parametrize("engine", ["numba", "numpy", GPU])
RULES = ("cohesion", "alignment", "separation")
NO_RULES = {f"{rule}.enabled": False for rule in RULES}
CALM = {"flock.noise": 0}
ROOMY = {"world.size": [2000, 2000, 2000]}
MIDAIR = np.array([0.0, 1000.0, 0.0])  # the middle of the roomy box
BARE = CALM | ROOMY | NO_RULES | {"flock.realism": 0}


def start(changes=None, scene="boids", positions=None, velocities=None):
    return flock3d.Simulation(flock3d.load_scene(scene, changes), positions, velocities)


def staged(birds, predators, changes=None):
    """Birds and predators at offsets from the middle of a roomy box, all flying along +z."""
    settings = CALM | ROOMY | NO_RULES | {"predators.count": len(predators)} | (changes or {})
    sim = start(settings, positions=MIDAIR + np.array(birds), velocities=[[0, 0, 8]] * len(birds))
    sim.set_state("predators", positions=MIDAIR + np.array(predators), velocities=[0, 0, 8.4])
    return sim


def only(rule):
    return NO_RULES | {f"{rule}.enabled": True}


def fly(sim, seconds):
    sim.step(round(seconds / sim.scene.dt))
    return sim.frame


def frames(sim, seconds, every=1):
    """This frame, and one after every so many steps."""
    yield sim.frame
    for _ in range(round(seconds / sim.scene.dt) // every):
        sim.step(every)
        yield sim.frame


def tracks(sim, seconds, name="positions", group="birds"):
    """One of the frame's arrays at every step, (T, N, ...)."""
    return np.array([getattr(getattr(frame, group), name) for frame in frames(sim, seconds)], float)


def mean_over(sim, quantity, seconds, after=0):
    fly(sim, after)
    return np.mean([quantity(frame) for frame in frames(sim, seconds, every=10)])


def first_push(sim, group="birds"):
    """The acceleration in the next step, (N, 3) m/s²."""
    before = getattr(sim.frame, group).velocities
    sim.step()
    return (getattr(sim.frame, group).velocities.astype(float) - before) / sim.scene.dt


def norm(vectors):
    return np.linalg.norm(np.asarray(vectors, float), axis=-1)


def degrees_between(a, b):
    a, b = np.asarray(a, float), np.asarray(b, float)
    return np.degrees(np.arctan2(norm(np.cross(a, b)), np.sum(a * b, axis=-1)))


def polarization(frame):
    return flock3d.measure(frame).polarization


def spacing(frame):
    return flock3d.measure(frame).nearest_distance


def company(frame):
    """The mean number of birds within 5 m of a bird."""
    points = frame.birds.positions
    return KDTree(points).query_ball_point(points, 5, return_length=True).mean() - 1


def spread(frame):
    return norm(frame.birds.positions - frame.birds.positions.mean(axis=0)).mean()


def perched(frame):
    return frame.birds.states == flock3d.State.PERCHED


def corrections(sim):
    """How often steering has failed, so that a bird slid along a wall or a collider."""
    return sim._run.contacts


def remembered(sim, name, species="flock"):
    """A built-in behaviour's state, in id order."""
    return sim._run.population.birds(species)[name]


def with_birds(frame, **arrays):
    return replace(frame, species={**frame.species, "flock": replace(frame.birds, **arrays)})


def arrays_of(birds):
    return [getattr(birds, name) for name in ("ids", *ARRAYS)] + list(birds.channels.values())


def bits(frame):
    return [array.tobytes() for birds in frame.species.values() for array in arrays_of(birds)]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def in_a_row(xs, changes):
    """Birds that fly side by side, with nothing to steer them."""
    return start(BARE | changes, positions=MIDAIR + np.outer(xs, [1, 0, 0]), velocities=[[0, 0, 8]] * len(xs))


def crossings(paths, triangles):
    starts, ends = paths[:-1].reshape(-1, 3), paths[1:].reshape(-1, 3)
    count = 0
    for a, b, c in triangles:
        normal = np.cross(b - a, c - a)
        before, after = (starts - a) @ normal, (ends - a) @ normal
        passes = before * after < 0
        points = starts[passes] + (ends - starts)[passes] * (before[passes] / (before - after)[passes])[:, None]
        count += np.all([np.cross(q - p, points - p) @ normal >= 0 for p, q in ((a, b), (b, c), (c, a))], axis=0).sum()
    return count


def to_display(radiance):
    """The filmic curve."""
    contrasted = radiance * (radiance + 0.35)
    return np.sqrt(contrasted / (contrasted + 0.56))


def replay_with_a_blank(folder):
    """Tracks of two birds, coloured by a column `hunger`, which is blank for the first."""
    table = start({"flock.count": 2}).record(0.2).to_pandas()
    table["hunger"] = np.where(table["id"] == 0, np.nan, 0.5)
    table.to_csv(folder / "tracks.csv", index=False)
    replay = Replay(open_scene(str(folder / "tracks.csv")))
    replay.set({"look.color_by": "hunger"})
    return replay
