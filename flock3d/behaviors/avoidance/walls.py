"""Walls: take the gentlest turn that stays inside the box."""

import numpy as np

from flock3d.behaviors.avoidance.turning import MIN_LOAD, Turn, best_turn, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Mask, Scalar, Vector, vec
from flock3d.engine.vectors import cross, dot, horizontal, reject, where

TURN_SAMPLES = 12
REPULSION_RANGE = 5.0  # wingspans from a wall, within which a bird drifts away from it
PREDICTION_SECONDS = 0.1
SPEED_MARGIN = 1.3  # the turn is planned for a bird this much faster, since fleeing may speed it up
LOOK_AHEAD_RADII = 1.3  # of the widest turn that is worth making
MIN_DISTANCE = 0.02  # m; keeps the curvature finite at a wall


def _repulsion_range(bird: Bird) -> Vector:
    """m, along each axis."""
    return np.minimum(REPULSION_RANGE * bird.limits.wingspan, bird.box.size / 5)


def _turn_radius(bird: Bird) -> Scalar:
    return bird.limits.turn_radius(np.minimum(SPEED_MARGIN * bird.speed, bird.limits.max_speed))


def _approaches_wall(bird: Bird) -> Mask:
    offset = bird.position - bird.box.center
    half_size = bird.box.size / 2
    reach = _repulsion_range(bird)
    ahead = offset + bird.heading * (LOOK_AHEAD_RADII / MIN_LOAD * _turn_radius(bird) + bird.dt * bird.speed)
    near = (abs(offset) > half_size - reach) | (abs(ahead) > half_size - reach / REPULSION_RANGE)
    return near.x | near.z if bird.box.flat else np.any(near)


@behavior(
    priority=100,
    color="#cc79a7",
    label="avoid walls",
    purpose="to stay inside the box",
    on=lambda context: context.box.boundary == "walls" and not context.settings.is_particle,
    when=_approaches_wall,
    states=FLOCKING,
)
def walls(bird: Bird) -> Vector:
    """Repulsion alone fails head-on and funnels birds into corners, so this also plans a whole turn."""
    box = bird.box
    heading = bird.heading
    reach = _repulsion_range(bird)
    to_low, to_high = bird.position - box.low, box.high - bird.position
    if box.flat:
        to_low, to_high = vec(to_low.x, np.inf, to_low.z), vec(to_high.x, np.inf, to_high.z)
    soon = PREDICTION_SECONDS * bird.velocity
    repulsion = np.clip(1 - (to_low + soon) / reach, 0, 1) ** 2 - np.clip(1 - (to_high - soon) / reach, 0, 1) ** 2

    # The turn has to fit from where the bird will be after this step, with room for its wings.
    travel = bird.velocity * bird.dt
    margin = reach / REPULSION_RANGE
    to_low = np.maximum(to_low + travel - margin, MIN_DISTANCE)
    to_high = np.maximum(to_high - travel - margin, MIN_DISTANCE)
    inward = bird.direction_of(reject((box.center - bird.position) * vec(1, 0.1, 1), heading))
    aside = cross(heading, inward)

    def evaluate(cosine: float, sine: float) -> Turn:
        direction = inward * cosine + aside * sine
        curvature = _clearing_curvature(heading, direction, to_low, to_high)
        # Favours the side to which the bird already banks, and then the middle of the box.
        bias = 1 - 0.1 * dot(direction, horizontal(bird.up)) - 0.02 * cosine
        return Turn(curvature * bias, curvature, direction)

    _, curvature, direction = best_turn(bird, TURN_SAMPLES, evaluate)
    load = _turn_radius(bird) * curvature
    turn = urgency(load) * with_braking(bird, direction, heading, load)
    return bird.limits.max_acceleration * (1.5 * reject(repulsion, heading) + turn)


def _clearing_curvature(heading: Vector, direction: Vector, to_low: Vector, to_high: Vector) -> Scalar:
    """The least curvature, 1/m, of a half circle that starts along the heading, bends in a direction and hits no wall.

    Along an axis on which the heading is h and the direction is w, a half circle of radius R reaches
    `R (w + sqrt(max(h, 0)² + w²))`. Against the heading that is `R (|w| - w)`.
    """
    is_descending = heading < 0
    in_front = where(is_descending, to_low, to_high)
    behind = where(is_descending, to_high, to_low)
    direction = where(is_descending, -direction, direction)
    forward = (np.sqrt(heading * heading + direction * direction) + direction) * (1 / in_front)
    return np.max(np.maximum(forward, direction * (-2 / behind)))
