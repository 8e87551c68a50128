"""Steer to avoid: turn only for a solid that lies on the course, and pass a wingspan clear of its silhouette."""

from typing import Literal

import numpy as np

from flock3d.behaviors.avoidance.turning import Turn, best_turn, course_of, is_near_wall, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import AIRBORNE, State
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Section, setting
from flock3d.engine.values import Mask, Scalar, Vector, vec
from flock3d.engine.vectors import TINY, cross, dot, horizontal, left_of, length, normalize, reject, smoothstep, where
from flock3d.engine.views import Neighborhood, RowView

TURN_SAMPLES = 8
LOOK_AHEAD_SECONDS = 1.0  # on top of the distance that a turn needs
CLEARANCE = 1.0  # wingspans
MAX_SOLIDS_CLEARED = 4  # by one arc


class Avoidance(Section):
    method: Literal["steer", "field"] = setting(
        "steer", "Steer past what lies on the course, or be pushed away by all that is near.", "avoidance"
    )


class _Approach:
    """How a straight course passes a capsule, which is treated as a sphere on its axis at the height of passing."""

    def __init__(self, bird: Bird, solid: RowView) -> None:
        course = course_of(bird)
        to_bottom = solid.bottom - bird.position
        ground_track = horizontal(course)
        to_abeam = np.maximum(dot(to_bottom, ground_track) / np.maximum(dot(ground_track, ground_track), 0.05), 0)
        height = bird.position.y + course.y * to_abeam
        offset = vec(to_bottom.x, np.clip(height, solid.bottom.y, solid.top) - bird.position.y, to_bottom.z)
        distance = length(offset)

        self.passes_cylinder = (height > solid.bottom.y) & (height < solid.top)  # and not one of the caps
        self.ahead = dot(offset, course)  # m along the course to the centre
        self.miss = reject(offset, course)  # m from the course to the centre
        self.radius = solid.radius + CLEARANCE * bird.limits.wingspan  # m
        self.is_blocked = length(self.miss) < self.radius
        self.tangent_squared = np.maximum(distance**2 - self.radius**2, 0.01)  # m²

        room_to_turn = np.sqrt(self.radius * (self.radius + 6 * bird.limits.turn_radius(bird.speed)))
        sight = bird.speed * (LOOK_AHEAD_SECONDS + bird.dt) + room_to_turn
        self.proximity = smoothstep(sight, 0.499 * (sight + self.radius), distance)  # 0 at the edge of sight, up to 1
        # What lies beyond a landing bird's perch is not in its way.
        to_perch = length(bird.context.perches.at(bird.perch).position - bird.position)
        before_perch = (bird.state != State.LANDING) | (np.maximum(self.ahead, distance - solid.radius) < to_perch)
        self.is_in_sight = (self.ahead > 0) & (distance < sight) & before_perch


def _solids_in_sight(bird: Bird) -> tuple[Neighborhood, _Approach]:
    limits = bird.limits
    travel = bird.speed * (LOOK_AHEAD_SECONDS + bird.dt)
    solids = bird.solids_near(bird.position, travel + 3 * limits.turn_radius(bird.speed) + CLEARANCE * limits.wingspan)
    approaches = _Approach(bird, solids)
    return solids.where(approaches.is_in_sight), approaches


def _is_blocked(bird: Bird) -> Mask:
    solids, approaches = _solids_in_sight(bird)
    return solids.where(approaches.is_blocked).count > 0


@behavior(
    priority=95,
    color="#8e44c8",
    label="avoid obstacles",
    purpose="to miss an obstacle",
    on=lambda context: context.settings.avoidance.method == "steer" and context.has_solids,
    when=_is_blocked,
    states=AIRBORNE,
)
def obstacles(bird: Bird) -> Vector:
    """Take the gentlest arc that clears every solid in sight and stays inside the box."""
    limits = bird.limits
    course = course_of(bird)
    solids, approaches = _solids_in_sight(bird)
    first = _Approach(bird, solids.where(approaches.is_blocked).argmin(approaches.tangent_squared))
    round_cylinder = left_of(course) * np.sign(bird.trait(0) - 0.5) * first.passes_cylinder
    away = normalize(bird.in_plane(-first.miss), bird.direction_of(round_cylinder))

    def evaluate(cosine: float, sine: float) -> Turn:
        direction = away * cosine + cross(course, away) * sine
        curvature = _clearing_curvature(solids, approaches, direction, left_of(course))
        # Test the point abeam of the first solid, since the gap between it and a wall may be too narrow.
        deflection = np.minimum(curvature * first.tangent_squared / 2, first.radius + length(first.miss))
        hits_wall = is_near_wall(bird, bird.position + course * first.ahead + direction * deflection)
        hysteresis = 1 - 0.2 * dot(direction, horizontal(bird.up))  # favours the side to which it already banks
        return Turn((curvature + TINY) * hysteresis * (1 + 30 * hits_wall), curvature, direction)

    _, curvature, direction = best_turn(bird, TURN_SAMPLES, evaluate)
    load = limits.turn_radius(bird.speed) * curvature
    anticipation = 1.5 * bird.speed**2 * curvature * first.proximity
    strength = np.clip(anticipation, limits.max_acceleration * urgency(load), limits.max_acceleration)
    return strength * with_braking(bird, direction, course, load)


def _clearing_curvature(solids: Neighborhood, approaches: _Approach, direction: Vector, left: Vector) -> Scalar:
    """The least curvature, 1/m, of an arc that bends in a direction and clears the solids.

    An arc of curvature k has moved k D / 2 aside by the time it passes a solid, where D is the squared length of the
    tangent to it. Beside a cylinder only the horizontal part of that helps. So each solid blocks one interval of k.
    """
    efficiency = where(approaches.passes_cylinder, dot(direction, left) ** 2, 1) + 1e-6
    toward = dot(direction, approaches.miss)
    margin = dot(approaches.miss, approaches.miss) - approaches.radius**2
    half_width = np.sqrt(np.maximum(toward**2 - efficiency * margin, 0))
    scale = 2 / (efficiency * approaches.tangent_squared)
    low, high = (toward - half_width) * scale, (toward + half_width) * scale
    curvature: Scalar = 0.0
    for _ in range(MAX_SOLIDS_CLEARED):
        curvature = np.maximum(curvature, solids.max(high * ((low <= curvature) & (curvature < high))))
    return curvature
