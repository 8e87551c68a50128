"""Integration: an integrator gives the new velocity, and the bird moves by it (semi-implicit Euler)."""

from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.integrator import Integrator, Motion, SteeredBird
from flock3d.behaviors.integrators.hovering import hover
from flock3d.behaviors.requests import Requests
from flock3d.engine.batch import Batch
from flock3d.engine.dtypes import FLOAT
from flock3d.engine.errors import FormulaError
from flock3d.engine.values import Vector, as_vector, cast, is_vector
from flock3d.engine.values.branching import Paths, every_path
from flock3d.engine.vectors import cross, left_of, normalize, reject, where
from flock3d.sim.kernels.rule_kernel import Evaluation, RuleKernel, arguments_for
from flock3d.sim.rule_errors import blame

EFFORT_RESPONSE = 6.0  # 1/s


@dataclass(frozen=True, eq=False)
class Integrate(RuleKernel):
    """The kernel for the integrator of flying birds."""

    rule: Integrator

    def __call__(self, batch: Batch) -> None:
        if not batch.mask(batch.new("state") == State.FLYING):
            return
        with blame(self.rule):
            paths = self.evaluate(batch)
            is_valid = self._apply_requests(paths, batch)
            results = paths.map(lambda each: each.results)
            motion = Motion(*(results.select(itemgetter(field)) for field in range(len(Motion._fields))))
            # The later kernels still run, and must not search around a NaN.
            _move(batch, motion._replace(velocity=where(is_valid, motion.velocity, 0)))

    def evaluate(self, batch: Batch) -> Paths[Evaluation]:
        rule = self.rule

        def call() -> Evaluation:
            requests = Requests(settable=rule.state)
            bird = SteeredBird(batch, rule.name, requests)
            returned = rule(bird, batch.new("acceleration"), **arguments_for(rule.function, rule, bird))
            motion = returned if isinstance(returned, Motion) else Motion(returned)
            if rule.is_built_in and motion.up is not None:  # tests show that it is valid as it is
                return Evaluation(motion, requests)
            return Evaluation(_completed(motion, bird), requests)

        return every_path(call)


def integrate_hovering(batch: Batch) -> None:
    if batch.mask(batch.new("state") != State.FLYING):
        _move(batch, hover(SteeredBird(batch), batch.new("acceleration")))


def _completed(motion: Motion, bird: Bird) -> Motion:
    """With a unit heading and up vector at right angles, and in the plane of a flat world."""
    velocity = bird.in_plane(_checked_vector(motion.velocity))
    heading = _unit(
        velocity if motion.heading is None else bird.in_plane(_checked_vector(motion.heading)), bird.heading
    )
    level = cross(heading, left_of(heading))
    up = level if motion.up is None else _unit(reject(_checked_vector(motion.up), heading), level)
    return Motion(velocity, heading, up, np.clip(cast(motion.effort, FLOAT), 0, 1))


def _unit(vector: Vector, otherwise: Vector) -> Vector:
    """Unlike `normalize`, this lets NaN through, to be reported."""
    return where(np.isnan(np.sum(vector)), vector, normalize(vector, otherwise))


def _checked_vector(given: Vector) -> Vector:
    if not is_vector(given):
        raise FormulaError("it must return the new velocity, such as bird.velocity + force * bird.dt, or a Motion")
    return as_vector(given).astype(FLOAT)


def _move(batch: Batch, motion: Motion) -> None:
    bird = Bird(batch)
    batch.write(
        position=bird.position + motion.velocity * bird.dt,
        velocity=motion.velocity,
        heading=motion.heading,
        up=motion.up,
        effort=bird.effort + (motion.effort - bird.effort) * -np.expm1(-EFFORT_RESPONSE * bird.dt),
    )
