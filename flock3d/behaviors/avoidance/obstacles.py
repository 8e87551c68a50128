"""Steer to avoid: turn only for a solid that lies on the course, and aim a body length past its silhouette."""

from typing import Literal

import numpy as np

from flock3d.behaviors.avoidance.turning import cheapest, fan, is_at_a_wall, urgency, with_braking
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import AIRBORNE, State
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Section, setting
from flock3d.engine.batch import Found, Row
from flock3d.engine.values.value import Mask, Scalar, Vector, vec
from flock3d.engine.vectors import TINY, cross, dot, left_of, length, level, normalize, reject, smoothstep, where

WAYS_TRIED = 8
LOOK_AHEAD = 1.0  # s, on top of the distance that a turn needs
CLEARANCE = 1.0  # wingspans
MOST_IN_A_ROW = 4  # solids that one arc is bent to clear


class Avoidance(Section):
    method: Literal["steer", "field"] = setting(
        "steer", "Steer past what lies on the course, or be pushed away by all that is near.", "avoidance"
    )


def _course(bird: Bird) -> Vector:
    """The way that it is moving, which near a perch is not the way that it faces."""
    return normalize(bird.velocity, bird.heading)


class _Pass:
    """How a straight course passes a solid. A capsule stands in as the sphere on its axis at the height of passing."""

    def __init__(self, bird: Bird, solid: Row) -> None:
        course, offset = _course(bird), solid.bottom - bird.position
        run = np.maximum(dot(offset, level(course)) / np.maximum(dot(level(course), level(course)), 0.05), 0)
        height = bird.position.y + course.y * run
        offset = vec(offset.x, np.clip(height, solid.bottom.y, solid.top) - bird.position.y, offset.z)
        apart = length(offset)

        self.beside_shaft = (height > solid.bottom.y) & (height < solid.top)
        self.ahead = dot(offset, course)  # m along the course to the centre
        self.miss = reject(offset, course)  # m from the course to the centre
        self.radius = solid.radius + CLEARANCE * bird.limits.wingspan  # m
        self.blocked = length(self.miss) < self.radius
        self.tangent_squared = np.maximum(apart**2 - self.radius**2, 0.01)  # m²

        room_to_turn = np.sqrt(self.radius * (self.radius + 6 * bird.limits.tightest_turn(bird.speed)))
        sight = bird.speed * (LOOK_AHEAD + bird.dt) + room_to_turn
        self.nearness = smoothstep(sight, 0.499 * (sight + self.radius), apart)  # from 0 at the edge of sight to 1
        # What lies beyond a landing bird's perch is not in its way.
        to_perch = length(bird.context.perches.at(bird.perch).position - bird.position)
        before_perch = (bird.state != State.LANDING) | (np.maximum(self.ahead, apart - solid.radius) < to_perch)
        self.in_sight = (self.ahead > 0) & (apart < sight) & before_perch


def _in_sight(bird: Bird) -> tuple[Found, _Pass]:
    limits = bird.limits
    reach = bird.speed * (LOOK_AHEAD + bird.dt) + 3 * limits.tightest_turn(bird.speed) + CLEARANCE * limits.wingspan
    solids = bird.solids_near(bird.position, reach)
    passes = _Pass(bird, solids)
    return solids.where(passes.in_sight), passes


def _is_blocked(bird: Bird) -> Mask:
    solids, passes = _in_sight(bird)
    return solids.where(passes.blocked).count > 0


@behavior(
    priority=95,
    color="#8e44c8",
    on=lambda context: context.settings.avoidance.method == "steer" and context.solids.count,
    when=_is_blocked,
    states=AIRBORNE,
)
def obstacles(bird: Bird) -> Vector:
    """Of a fan of arcs, take the gentlest that clears every solid in sight and stays inside the box."""
    limits, course = bird.limits, _course(bird)
    solids, passes = _in_sight(bird)
    first = _Pass(bird, solids.where(passes.blocked).argmin(passes.tangent_squared))
    round_shaft = left_of(course) * np.sign(bird.trait(0) - 0.5) * first.beside_shaft
    away = normalize(bird.in_plane(-first.miss), bird.direction_of(round_shaft))

    def option(cosine: float, sine: float) -> tuple[Scalar, Scalar, Vector]:
        way = away * cosine + cross(course, away) * sine
        curvature = _clearing_curvature(solids, passes, way, left_of(course))
        # Where the arc comes abreast of the first solid; a gap between a solid and a wall may be no gap at all.
        aside = np.minimum(curvature * first.tangent_squared / 2, first.radius + length(first.miss))
        shut = is_at_a_wall(bird, bird.position + course * first.ahead + way * aside)
        return (curvature + TINY) * (1 - 0.2 * dot(way, level(bird.up))) * (1 + 30 * shut), curvature, way

    _, curvature, way = cheapest(option(*angle) for angle in fan(bird, WAYS_TRIED))
    early, load = 1.5 * bird.speed**2 * curvature * first.nearness, limits.tightest_turn(bird.speed) * curvature
    strength = np.clip(early, limits.max_acceleration * urgency(load), limits.max_acceleration)
    return strength * with_braking(bird, way, course, load)


def _clearing_curvature(solids: Found, passes: _Pass, way: Vector, left: Vector) -> Scalar:
    """The least curvature, 1/m, of an arc that bends this way and clears the solids.

    An arc of curvature k has moved k D / 2 aside by the time it passes a solid, where D is the squared length of the
    tangent to it. Beside a shaft only the level part of that helps. So each solid blocks one range of k.
    """
    helps = where(passes.beside_shaft, dot(way, left) ** 2, 1) + 1e-6
    toward = dot(way, passes.miss)
    half_width = np.sqrt(np.maximum(toward**2 - helps * (dot(passes.miss, passes.miss) - passes.radius**2), 0))
    scale = 2 / (helps * passes.tangent_squared)
    least, most = (toward - half_width) * scale, (toward + half_width) * scale
    curvature: Scalar = 0.0
    for _ in range(MOST_IN_A_ROW):
        curvature = np.maximum(curvature, solids.max(most * ((least <= curvature) & (curvature < most))))
    return curvature
