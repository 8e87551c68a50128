"""Couzin's zones of repulsion, orientation and attraction, which give a direction to turn to and not a force."""

from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.separation import COINCIDENT
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.limits import MAX_TURN_PER_STEP
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Neighbors
from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import dot, length, normalize, polar_angle, reject

ANGULAR_NOISE = 0.05  # rad, in a step of 0.1 s


@behavior(
    priority=57,
    color="#009e73",
    label="neighbours",
    purpose="because of its neighbours",
    on=lambda context: context.settings.rules == "zonal",
    replaces=("separation", "alignment", "cohesion", "wander"),
    senses=("separation", "alignment", "cohesion"),
)
def zones(bird: Bird) -> Vector:
    """After Couzin, Krause, James, Ruxton and Franks (2002)."""
    wanted = _desired_direction(bird)
    noise = vec(_standard_normal(bird), _standard_normal(bird), _standard_normal(bird))
    wanted = wanted + bird.settings.noise * ANGULAR_NOISE * np.sqrt(bird.dt / 0.1) * reject(noise, wanted)

    lateral = bird.in_plane(reject(wanted, bird.heading))
    max_angle = np.minimum(bird.limits.max_turn_rate * bird.dt, MAX_TURN_PER_STEP)
    angle = np.minimum(polar_angle(length(lateral), dot(wanted, bird.heading)), max_angle)
    return bird.direction_of(lateral) * (np.tan(angle) * bird.speed / bird.dt)


def _desired_direction(bird: Bird) -> Vector:
    """Repulsion overrides the other two zones."""
    settings = bird.settings
    close = bird.neighbors(radius=_zone_radius(settings.separation), of=Kin.PEERS, all_round=True)
    middle = bird.neighbors(radius=_zone_radius(settings.alignment))
    outer = bird.neighbors(radius=_zone_radius(settings.cohesion))

    apart = close.where(close.distance >= COINCIDENT)
    repulsion = -apart.sum(_direction_to(close)) + (apart.count < close.count) * bird.tie_break
    orientation = (middle.count > 0) * normalize(middle.sum(middle.heading) + bird.heading)
    attraction = normalize(outer.where(outer.distance >= _zone_radius(settings.alignment)).sum(_direction_to(outer)))
    social = normalize(settings.alignment.weight * orientation + settings.cohesion.weight * attraction, bird.heading)
    return normalize(repulsion, social)


def _zone_radius(rule: Any) -> Scalar:
    """A rule that is off has no zone."""
    return rule.radius * (rule.weight > 0) * rule.enabled


def _direction_to(near: Neighbors) -> Vector:
    return near.offset * (1 / np.maximum(near.distance, COINCIDENT))


def _standard_normal(bird: Bird) -> Scalar:
    """The Box-Muller transform."""
    return np.sqrt(-2 * np.log(1 - bird.random())) * np.cos(2 * np.pi * bird.random())
