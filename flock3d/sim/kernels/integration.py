"""Integration: an integrator gives the new velocity, and the bird moves by it (semi-implicit Euler)."""

from functools import cache

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.integrators.hovering import hover
from flock3d.behaviors.integrators.registry import Integrator, SteeredBird
from flock3d.engine.batch import Batch, Formula

EFFORT_RESPONSE = 6.0  # 1/s


@cache  # an engine keeps its compiled code for as long as the formula lives
def integrate_flying(integrator: Integrator) -> Formula:
    def kernel(batch: Batch) -> None:
        if batch.mask(batch.new("state") == State.FLYING):
            _integrate(batch, integrator)

    return kernel


def integrate_hovering(batch: Batch) -> None:
    if batch.mask(batch.new("state") != State.FLYING):
        _integrate(batch, hover)


def _integrate(batch: Batch, integrator: Integrator) -> None:
    bird = SteeredBird(batch, integrator.__name__)
    motion = integrator(bird, batch.new("acceleration"))
    batch.write(
        position=bird.position + motion.velocity * bird.dt,
        velocity=motion.velocity,
        heading=motion.heading,
        up=motion.up,
        effort=bird.effort + (motion.effort - bird.effort) * -np.expm1(-EFFORT_RESPONSE * bird.dt),
    )
