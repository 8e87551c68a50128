"""Skirting: feel ahead for a mesh or a bough, and take the gentlest turn past it, along it, or through a gap in it."""

from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.avoidance.turning import cheapest, fan, is_at_a_wall, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.distance_fields import Surface, fields_near, surface_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.batch import Found, Row
from flock3d.engine.values.value import Mask, Scalar, Vector
from flock3d.engine.vectors import TINY, cross, dot, length, level, normalize, reject, where

WAYS_TRIED = 8
LOOK_AHEAD = 0.5  # s, on top of the distance that a turn needs
TURNS_AHEAD = 4.0  # radii of its tightest
CLEARANCE = 0.8  # wingspans
STRIDES = (0.05, 0.09, 0.14, 0.2, 0.25, 0.27)  # of its sight: the longest that each may be, beside another surface
CUSHION = 1.8  # wingspans from a surface, within which it drifts away
FORESIGHT = 0.12  # s
DODGE = 2.2  # wingspans to the side, at which it looks for an edge or an opening


class _Hit(NamedTuple):
    ahead: Scalar  # m along its course; infinite if that is clear
    height: Scalar  # m from the bird to the plane of what it would hit
    outward: Vector


def _course(bird: Bird) -> Vector:
    return normalize(bird.velocity, bird.heading)


def _sight(bird: Bird) -> Scalar:
    limits = bird.limits
    return bird.speed * (LOOK_AHEAD + bird.dt) + TURNS_AHEAD * limits.tightest_turn(bird.speed) + 2 * limits.wingspan


def _feel(bird: Bird, field: Row) -> _Hit:
    """Each stride ends where the nearest plane would be met. Along a convex surface that never overshoots."""
    course, sight, ahead = _course(bird), _sight(bird), 0.0
    clearance, hit = CLEARANCE * bird.limits.wingspan, _Hit(np.inf, 0.0, -course)
    for stride in STRIDES:
        gap, outward, _ = surface_of(bird, field, bird.position + ahead * course)
        closing = -dot(outward, course)
        hits = (gap < 1.15 * clearance) & (closing > 0) & (ahead < np.minimum(hit.ahead, sight))
        found = _Hit(ahead, gap + closing * ahead, outward)
        hit = _Hit(*(where(hits, new, old) for new, old in zip(found, hit, strict=True)))
        to_plane = where(closing > 0, (gap - clearance) / np.maximum(closing, 1e-3), np.inf)
        ahead = ahead + np.maximum(np.minimum(to_plane, stride * sight), np.maximum(gap - clearance, 0))
    return hit


def _sees_a_surface(bird: Bird) -> Mask:
    """One look-up, which spares most birds the six of feeling ahead."""
    fields, clearance = fields_near(bird, _sight(bird)), CLEARANCE * bird.limits.wingspan
    return fields.where(surface_of(bird, fields, bird.position).gap - clearance < _sight(bird)).count > 0


def _is_blocked(bird: Bird) -> Mask:
    fields = fields_near(bird, _sight(bird))
    return fields.where(_feel(bird, fields).ahead < np.inf).count > 0


def _is_on(context: Any) -> bool:
    return bool(context.settings.avoidance.method == "steer" and context.fields.count)


@behavior(priority=96, color="#8e44c8", on=_is_on, when=(_sees_a_surface, _is_blocked), states=FLOCKING)
def skirting(bird: Bird) -> Vector:
    limits, course, sight = bird.limits, _course(bird), _sight(bird)
    fields, clearance = fields_near(bird, sight), CLEARANCE * limits.wingspan
    field = fields.argmin(_feel(bird, fields).ahead)
    ahead, height, outward = _feel(bird, field)
    closing, tightest = -dot(outward, course), limits.tightest_turn(bird.speed)
    away = normalize(bird.in_plane(reject(outward, course)), bird.tie_break)
    room = np.maximum(height - clearance, 0.2 * height + 1e-3)
    spot = bird.position + course * ahead - outward * (height - closing * ahead)

    def option(cosine: float, sine: float) -> tuple[Scalar, Scalar, Vector]:
        way = away * cosine + cross(course, away) * sine
        toward = -dot(way, outward)
        # As at a wall: how far a turn of radius 1 carries it toward the plane.
        curvature = (np.sqrt(closing * closing + toward * toward) + toward) / room
        reach = np.minimum(1 / (curvature + TINY), 0.4 * sight)
        bend = bird.position + reach * course + (0.6 * curvature * reach * reach) * way
        cost = (curvature + TINY) * (1 + 30 * (_is_shut(bird, fields, bend) | is_at_a_wall(bird, bend)))

        opening = spot + DODGE * limits.wingspan * normalize(reject(way, outward))
        to_opening = opening - bird.position
        dodge = 2 * np.maximum(dot(to_opening, way), 0) / dot(to_opening, to_opening)
        is_open = (surface_of(bird, field, opening).gap > clearance) & np.logical_not(is_at_a_wall(bird, opening))
        dodges = is_open & (dodge < cost) & (dodge * tightest < 0.5) & (dodge > 0)
        # Preferring the way that the bird already banks keeps it from changing its mind.
        return where(dodges, dodge, cost) * (1 - 0.2 * dot(way, level(bird.up))), where(dodges, dodge, curvature), way

    _, curvature, way = cheapest(option(*angle) for angle in fan(bird, WAYS_TRIED))
    load, crowding = tightest * curvature, np.clip(1 - height / clearance, 0, 1)
    early = 1.5 * bird.speed**2 * curvature * np.minimum(3 * (1 - ahead / sight), 1)
    strength = np.clip(early, limits.max_acceleration * np.maximum(urgency(load), crowding), limits.max_acceleration)
    return strength * with_braking(bird, way, course, load)


def _cushioned(bird: Bird) -> tuple[Found, Surface]:
    cushion, soon = CUSHION * bird.limits.wingspan, FORESIGHT * bird.velocity
    fields = fields_near(bird, _sight(bird))
    here = surface_of(bird, fields, bird.position)
    surface = here._replace(gap=(here.gap + np.minimum(dot(soon, here.outward), 0)) / cushion)
    return fields.where(surface.gap < 1), surface


@behavior(priority=95, color="#8e44c8", on=_is_on, when=lambda bird: _cushioned(bird)[0].count > 0, states=FLOCKING)
def keeping_off(bird: Bird) -> Vector:
    """Without it, a bird that is drawn toward a wall would skim it, and meet whatever juts out."""
    fields, (gap, outward, _) = _cushioned(bird)
    return 1.5 * bird.limits.max_acceleration * bird.in_plane(fields.sum((1 - np.maximum(gap, 0)) ** 2 * outward))


def _is_shut(bird: Bird, fields: Found, point: Vector) -> Mask:
    """Whether a point is at a surface, or beyond one."""
    gap, outward, _ = surface_of(bird, fields, point)
    is_beyond = (dot(outward, point - bird.position) > gap) & (gap < length(point - bird.position))
    return fields.where(is_beyond | (gap < 0.5 * CLEARANCE * bird.limits.wingspan)).count > 0
