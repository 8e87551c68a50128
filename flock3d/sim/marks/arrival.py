"""Stopping a run whose flock misses a mark."""

import numpy as np

from flock3d.core.errors import MarkError
from flock3d.scene.events.schedule import step_showing
from flock3d.scene.settings.mark import Mark
from flock3d.scene.settings.scene import Scene
from flock3d.sim.frame import Frame

ADVICE = "Give it more time, a larger radius, or more room from walls, solids and hunters"


def mark_step(mark: Mark, scene: Scene, dt: float) -> int:
    """The step that ends at the mark's time, or first after it."""
    return max(step_showing(scene.shot.time_of(mark), dt), 1)


def steps_until_mark(scene: Scene, steps: int, dt: float, limit: int) -> int:
    """How many steps, up to `limit`, to take at once. The one that passes a mark is taken alone, as it may fail."""
    ahead = [mark_step(mark, scene, dt) - steps for mark in scene.marks]
    return min([limit, *(max(count - 1, 1) for count in ahead if count > 0)])


def marks_due(scene: Scene, step: int, dt: float) -> list[Mark]:
    return [mark for mark in scene.marks if mark_step(mark, scene, dt) == step]


def check_arrival(mark: Mark, frame: Frame, advice: str = ADVICE) -> None:
    """`frame` is that of the mark's step. Within a step the birds move in straight lines."""
    birds = frame.birds
    if not len(birds):
        raise MarkError(f"the mark at {mark.when} cannot be made: the flock has no birds left", mark)
    overshoot = frame.time - frame.scene.shot.time_of(mark)  # s
    center = birds.positions.mean(axis=0, dtype=float) - overshoot * birds.velocities.mean(axis=0, dtype=float)
    miss = float(np.linalg.norm(frame.world.box.in_plane(center - mark.position)))
    if miss > mark.radius:
        raise MarkError(
            f"the flock misses the mark at {mark.when} by {miss:.3g} m, and its radius is {mark.radius:g} m. {advice}",
            mark,
        )
