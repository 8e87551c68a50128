"""Couzin's zones: the three radii as nested shells, which give a direction to turn to and not a force."""

from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird, Kin, Neighbors
from flock3d.behaviors.flocking.separation import COINCIDENT
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Scalar, Vector, vec
from flock3d.engine.vectors import angle_of, dot, length, normalize, reject

NOISE = 0.05  # radians, in a step of 0.1 s
SHARPEST_TURN = 1.2  # radians in one step, however long; its tangent must stay finite


@behavior(
    priority=57,
    color="#009e73",
    on=lambda context: context.settings.rules == "zonal",
    replaces=("separation", "alignment", "cohesion", "wander"),
    senses=("separation", "alignment", "cohesion"),
)
def zones(bird: Bird) -> Vector:
    """Turn away from any bird that is too close; failing that, align with the next shell and join the outermost.

    After Couzin, Krause, James, Ruxton and Franks (2002).
    """
    settings = bird.settings
    close = bird.neighbors(radius=_reach(settings.separation), of=Kin.PEERS, all_round=True)
    middle = bird.neighbors(radius=_reach(settings.alignment))
    outer = bird.neighbors(radius=_reach(settings.cohesion))

    apart = close.where(close.distance >= COINCIDENT)
    away = -apart.sum(_direction_to(close)) + (apart.count < close.count) * bird.tie_break
    aligned = (middle.count > 0) * normalize(middle.sum(middle.heading) + bird.heading)
    joined = normalize(outer.where(outer.distance >= _reach(settings.alignment)).sum(_direction_to(outer)))
    social = normalize(settings.alignment.weight * aligned + settings.cohesion.weight * joined, bird.heading)
    wanted = normalize(away, social)

    error = vec(_normal(bird), _normal(bird), _normal(bird))
    wanted = wanted + settings.noise * NOISE * np.sqrt(bird.dt / 0.1) * reject(error, wanted)
    aside = bird.in_plane(reject(wanted, bird.heading))
    angle = angle_of(length(aside), dot(wanted, bird.heading))
    angle = np.minimum(angle, np.minimum(bird.limits.max_turn_rate * bird.dt, SHARPEST_TURN))
    return bird.direction_of(aside) * (np.tan(angle) * bird.speed / bird.dt)


def _reach(rule: Any) -> Scalar:
    """A rule that is off has no shell."""
    return rule.radius * (rule.weight > 0) * rule.enabled


def _direction_to(near: Neighbors) -> Vector:
    return near.offset * (1 / np.maximum(near.distance, COINCIDENT))


def _normal(bird: Bird) -> Scalar:
    """By Box and Muller's method."""
    return np.sqrt(-2 * np.log(1 - bird.random())) * np.cos(2 * np.pi * bird.random())
