"""How fast the wings beat. This is only for the eye: it never alters the flight."""

import numpy as np

from flock3d.behaviors.bird import Bird, State
from flock3d.behaviors.chance import trait
from flock3d.engine.algebra import where
from flock3d.engine.batch import Batch
from flock3d.engine.values import Scalar
from flock3d.sim.flight import GRAVITY

LEVEL_EFFORT = 0.55
FOLDING_TAKES = 0.35  # s
UNFOLDING_TAKES = 0.12  # s


def beats_per_second(wingspan: Scalar, id: Scalar) -> Scalar:
    """Through the starling's 10 at 0.38 m and the peregrine's 5 at 0.9 m; faster than 12 would only flicker."""
    return np.minimum(4.6 * np.exp(-0.8 * np.log(wingspan)), 12.0) * (0.88 + 0.24 * trait(id, 1))


def effort_for(rise: Scalar, thrust: Scalar = 0.0) -> Scalar:
    """From the sine of the climb, and the acceleration along it in m/s²."""
    return np.clip(LEVEL_EFFORT + 1.35 * rise + 0.3 / GRAVITY * thrust, 0, 1)


def beat_wings(batch: Batch) -> None:
    bird, sits = Bird(batch, "wings"), batch.new("state") == State.PERCHED
    pace = (0.7 + 0.5 * bird.effort) * (bird.fold < 1)
    phase = bird.wing_phase + pace * beats_per_second(bird.limits.wingspan, bird.id) * bird.dt
    batch.write(
        wing_phase=phase - np.floor(phase),
        fold=np.clip(bird.fold + bird.dt * where(sits, 1 / FOLDING_TAKES, -1 / UNFOLDING_TAKES), 0, 1),
    )
