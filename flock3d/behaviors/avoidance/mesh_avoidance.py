"""Mesh avoidance: ray march along the course, then take the gentlest turn along the surface or through an opening."""

from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.avoidance.turning import Turn, best_turn, course_of, is_near_wall, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import TINY, cross, dot, horizontal, length, normalize, reject, where
from flock3d.engine.views import Neighborhood, RowView

TURN_SAMPLES = 8
LOOK_AHEAD_SECONDS = 0.5  # on top of the distance that a turn needs
LOOK_AHEAD_RADII = 4.0  # of the tightest turn
CLEARANCE = 0.8  # wingspans
MAX_MARCH_STEPS = (0.05, 0.09, 0.14, 0.2, 0.25, 0.27)  # shares of the look-ahead, while beside another surface
OPENING_OFFSET = 2.2  # wingspans to the side, where it looks for an edge or an opening


class _Hit(NamedTuple):
    ahead: Scalar  # m along the course; infinite if that is clear
    height: Scalar  # m from the bird to the plane that it would hit
    normal: Vector


def steers_round_meshes(context: Any) -> bool:
    return bool(context.settings.avoidance.method == "steer" and context.has_meshes)


def look_ahead(bird: Bird) -> Scalar:
    """m"""
    limits = bird.limits
    travel = bird.speed * (LOOK_AHEAD_SECONDS + bird.dt)
    return travel + LOOK_AHEAD_RADII * limits.turn_radius(bird.speed) + 2 * limits.wingspan


def _march(bird: Bird, mesh: RowView) -> _Hit:
    """Each step ends where the course meets the nearest tangent plane, which never overshoots a convex surface."""
    course = course_of(bird)
    sight = look_ahead(bird)
    clearance = CLEARANCE * bird.limits.wingspan
    hit = _Hit(np.inf, 0.0, -course)
    ahead = 0.0
    for max_step in MAX_MARCH_STEPS:
        distance, normal, _ = bird.surface_of(mesh, bird.position + ahead * course)
        closing = -dot(normal, course)
        is_first_hit = (distance < 1.15 * clearance) & (closing > 0) & (ahead < np.minimum(hit.ahead, sight))
        here = _Hit(ahead, distance + closing * ahead, normal)
        hit = _Hit(*(where(is_first_hit, new, old) for new, old in zip(here, hit, strict=True)))
        to_plane = where(closing > 0, (distance - clearance) / np.maximum(closing, 1e-3), np.inf)
        ahead = ahead + np.maximum(np.minimum(to_plane, max_step * sight), np.maximum(distance - clearance, 0))
    return hit


def _has_surface_in_range(bird: Bird) -> Mask:
    """One sample of the field, which saves most birds the six of a march."""
    sight = look_ahead(bird)
    meshes = bird.meshes_near(sight)
    clearance = CLEARANCE * bird.limits.wingspan
    return meshes.where(bird.surface_of(meshes, bird.position).distance - clearance < sight).count > 0


def _is_blocked(bird: Bird) -> Mask:
    meshes = bird.meshes_near(look_ahead(bird))
    return meshes.where(_march(bird, meshes).ahead < np.inf).count > 0


@behavior(
    priority=96,
    color="#8e44c8",
    label="steer round",
    purpose="to steer round what is in its way",
    on=steers_round_meshes,
    when=(_has_surface_in_range, _is_blocked),
    states=FLOCKING,
)
def mesh_avoidance(bird: Bird) -> Vector:
    limits = bird.limits
    course = course_of(bird)
    sight = look_ahead(bird)
    clearance = CLEARANCE * limits.wingspan
    turn_radius = limits.turn_radius(bird.speed)

    meshes = bird.meshes_near(sight)
    mesh = meshes.argmin(_march(bird, meshes).ahead)
    ahead, height, normal = _march(bird, mesh)
    closing = -dot(normal, course)
    away = normalize(bird.in_plane(reject(normal, course)), bird.tie_break)
    room = np.maximum(height - clearance, 0.2 * height + 1e-3)
    impact = bird.position + course * ahead - normal * (height - closing * ahead)

    def evaluate(cosine: float, sine: float) -> Turn:
        direction = away * cosine + cross(course, away) * sine
        toward = -dot(direction, normal)
        # The numerator is how far a turn of radius 1 carries the bird toward the plane, as in `walls`.
        curvature = (np.sqrt(closing * closing + toward * toward) + toward) / room
        reach = np.minimum(1 / (curvature + TINY), 0.4 * sight)
        on_arc = bird.position + reach * course + (0.6 * curvature * reach * reach) * direction
        cost = (curvature + TINY) * (1 + 30 * (_is_obstructed(bird, meshes, on_arc) | is_near_wall(bird, on_arc)))

        opening = impact + OPENING_OFFSET * limits.wingspan * normalize(reject(direction, normal))
        to_opening = opening - bird.position
        swerve = 2 * np.maximum(dot(to_opening, direction), 0) / dot(to_opening, to_opening)  # 1/m
        is_open = (bird.surface_of(mesh, opening).distance > clearance) & np.logical_not(is_near_wall(bird, opening))
        swerves = is_open & (swerve < cost) & (swerve * turn_radius < 0.5) & (swerve > 0)

        hysteresis = 1 - 0.2 * dot(direction, horizontal(bird.up))  # favours the side to which it already banks
        return Turn(where(swerves, swerve, cost) * hysteresis, where(swerves, swerve, curvature), direction)

    _, curvature, direction = best_turn(bird, TURN_SAMPLES, evaluate)
    load = turn_radius * curvature
    intrusion = np.clip(1 - height / clearance, 0, 1)
    anticipation = 1.5 * bird.speed**2 * curvature * np.minimum(3 * (1 - ahead / sight), 1)
    least = limits.max_acceleration * np.maximum(urgency(load), intrusion)
    return np.clip(anticipation, least, limits.max_acceleration) * with_braking(bird, direction, course, load)


def _is_obstructed(bird: Bird, meshes: Neighborhood, point: Vector) -> Mask:
    """Whether a point is at a surface, or behind one as seen from the bird."""
    distance, normal, _ = bird.surface_of(meshes, point)
    is_behind = (dot(normal, point - bird.position) > distance) & (distance < length(point - bird.position))
    return meshes.where(is_behind | (distance < 0.5 * CLEARANCE * bird.limits.wingspan)).count > 0
