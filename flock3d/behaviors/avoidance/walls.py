"""Walls: take the gentlest turn that stays inside the box."""

import numpy as np

from flock3d.behaviors.avoidance.turning import GENTLEST, cheapest, fan, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Mask, Scalar, Vector, vec
from flock3d.engine.vectors import cross, dot, level, reject, where

WAYS_TRIED = 12
CUSHION = 5.0  # wingspans from a wall, within which a bird drifts away from it
FORESIGHT = 0.1  # s
SPARE_SPEED = 1.3  # the turn is planned for a bird this much faster, since a fright may speed it up
LOOK_AHEAD = 1.3  # radii of the widest turn that is worth making
CLOSEST = 0.02  # m; keeps the curvature finite at a wall


def _cushion(bird: Bird) -> Vector:
    return np.minimum(CUSHION * bird.limits.wingspan, bird.box.size / 5)


def _tightest_turn(bird: Bird) -> Scalar:
    return bird.limits.tightest_turn(np.minimum(SPARE_SPEED * bird.speed, bird.limits.max_speed))


def _nears_a_wall(bird: Bird) -> Mask:
    offset, half, cushion = bird.position - bird.box.center, bird.box.size / 2, _cushion(bird)
    ahead = offset + bird.heading * (LOOK_AHEAD / GENTLEST * _tightest_turn(bird) + bird.dt * bird.speed)
    near = (abs(offset) > half - cushion) | (abs(ahead) > half - cushion / CUSHION)
    return near.x | near.z if bird.box.flat else np.any(near)


@behavior(
    priority=100,
    color="#cc79a7",
    on=lambda context: context.box.boundary == "walls",
    when=_nears_a_wall,
    states=FLOCKING,
)
def walls(bird: Bird) -> Vector:
    """A push away from each wall fails head-on and funnels birds into corners, so this plans a whole turn."""
    box, heading, cushion = bird.box, bird.heading, _cushion(bird)
    below, above = bird.position - box.low, box.high - bird.position
    if box.flat:
        below, above = vec(below.x, np.inf, below.z), vec(above.x, np.inf, above.z)
    soon = FORESIGHT * bird.velocity
    drift = np.clip(1 - (below + soon) / cushion, 0, 1) ** 2 - np.clip(1 - (above - soon) / cushion, 0, 1) ** 2

    # The turn has to fit from where the bird will be after this step, with room for its wings.
    travel, margin = bird.velocity * bird.dt, cushion / CUSHION
    below, above = np.maximum(below + travel - margin, CLOSEST), np.maximum(above - travel - margin, CLOSEST)
    inward = bird.direction_of(reject((box.center - bird.position) * vec(1, 0.1, 1), heading))
    aside = cross(heading, inward)

    def option(cosine: float, sine: float) -> tuple[Scalar, Scalar, Vector]:
        way = inward * cosine + aside * sine
        curvature = _curvature(heading, way, below, above)
        # Preferring the way that the bird already banks keeps it from changing its mind.
        return curvature * (1 - 0.1 * dot(way, level(bird.up)) - 0.02 * cosine), curvature, way

    _, curvature, way = cheapest(option(*angle) for angle in fan(bird, WAYS_TRIED))
    load = _tightest_turn(bird) * curvature
    turn = urgency(load) * with_braking(bird, way, heading, load)
    return bird.limits.max_acceleration * (1.5 * reject(drift, heading) + turn)


def _curvature(heading: Vector, way: Vector, below: Vector, above: Vector) -> Scalar:
    """The least curvature, 1/m, of a half circle that sets off along the heading, bends this way and hits no wall.

    A half circle of radius R reaches `R (w + sqrt(max(h, 0)² + w²))` along an axis on which the heading is h and
    the way is w. Against the heading that is `R (|w| - w)`.
    """
    falling = heading < 0
    before, behind = where(falling, below, above), where(falling, above, below)
    way = where(falling, -way, way)
    onward = (np.sqrt(heading * heading + way * way) + way) * (1 / before)
    return np.max(np.maximum(onward, way * (-2 / behind)))
