"""Startle: birds flee a mesh that comes too close, or that is about to hit them, and their alarm spreads."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import ANY_STATE, FLOCKING, LONG_AGO, State
from flock3d.behaviors.distance_fields import THREATS
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS
from flock3d.behaviors.registry import behavior
from flock3d.engine.search import Search
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import UP, cross, dot, horizontal, length, normalize, reject, truncate, where
from flock3d.engine.views import RowView

MIN_CLOSING_SPEED = 0.3  # m/s of a surface toward a bird; a slower one is avoided as if it stood still
WARNING_SECONDS = 0.8  # before a collision
MISS_DISTANCE = 1.5  # wingspans; a part that will pass closer counts as a collision
SIDESTEP_SPEED = 4.0  # m/s of a part, from which a bird flees across its path rather than ahead of it
ALARM_RADIUS = 5.0  # wingspans
MIN_REACTION_SECONDS, MAX_REACTION_SECONDS = 0.1, 0.35  # to a neighbour's alarm
FLEE_SECONDS = 0.8
REFRACTORY_SECONDS = 2.0  # from one alarm that a bird copies to the next
FLEE_SHARE = 0.7  # of the budget

ALARM = {
    "startled_at": LONG_AGO,  # s
    "startle_began_at": LONG_AGO,  # s, when the bird that raised this alarm saw the mesh
    "startle_direction": (0.0, 0.0, 0.0),  # unit, in which to flee
}


def _danger(bird: Bird, part: RowView) -> tuple[Mask, Scalar, Vector]:
    """Whether a part startles the bird, the distance to its surface, and the way to flee."""
    distance, normal, _ = bird.surface_of(part, bird.position)
    from_center = bird.position - part.position
    surface_velocity = part.velocity + cross(part.spin, from_center - distance * normal)
    relative = bird.velocity - surface_velocity
    closing = -dot(relative, normal)
    seconds = distance / np.maximum(closing, 1e-3)
    at_contact = bird.position + np.minimum(seconds, WARNING_SECONDS) * relative
    would_hit = bird.surface_of(part, at_contact).distance < MISS_DISTANCE * bird.limits.wingspan
    approaches = (dot(surface_velocity, normal) > MIN_CLOSING_SPEED) & (closing > 0) & (part.is_solid > 0)
    # A sitting bird waits until the distance that the scene gives, so that a shot can be timed by it.
    looks_ahead = (bird.state != State.PERCHED) | (part.startle == 0)

    across = reject(from_center, normalize(surface_velocity))
    sidestep = 2 * np.minimum(length(surface_velocity) / SIDESTEP_SPEED, 1) * normalize(across)
    return (distance < part.startle) | (looks_ahead & approaches & would_hit), distance, normal + sidestep


def _off_the_ground(bird: Bird, direction: Vector) -> Vector:
    """A bird near the floor flees upward too, and never down."""
    lowness = np.clip(2 - bird.position.y / (3 * bird.limits.wingspan), 0, 1)
    climbing = truncate(horizontal(direction), 1) + (0.6 + 0.8 * bird.trait(5)) * UP
    return bird.direction_of(bird.in_plane(direction + lowness * (climbing - direction)))


@behavior(
    state=ALARM | LANDING_TIMERS,
    priority=89.5,
    on=lambda context: context.has_threats,
    states=ANY_STATE,
    label="",
)
def mesh_alarm(bird: Bird) -> None:
    parts = bird.context.now.animated[THREATS].search(Search(bird.position, np.inf))
    startles, distance, away = _danger(bird, parts)
    startling = parts.where(startles)
    sees = startling.count > 0
    own_direction = startling.sum(away / (distance + bird.limits.wingspan) ** 2)

    near = bird.neighbors(radius=ALARM_RADIUS * bird.limits.wingspan, all_round=True, states=ANY_STATE)
    other = near.undelayed
    reaction = MIN_REACTION_SECONDS + (MAX_REACTION_SECONDS - MIN_REACTION_SECONDS) * bird.trait(4)
    # A bird joins each alarm once. Otherwise it would echo round the flock for ever.
    is_new = other.startle_began_at > bird.startle_began_at + REFRACTORY_SECONDS
    age = bird.time - other.startled_at
    alarming = near.where(is_new & (age >= reaction) & (age < FLEE_SECONDS))
    copies = alarming.count > 0

    is_startled = sees | copies
    # A bird that keeps seeing the mesh keeps fleeing, but its alarm still dates from the first moment.
    begins = is_startled & (bird.time >= bird.startled_at + FLEE_SECONDS)
    direction = normalize(where(sees, own_direction, alarming.sum(other.startle_direction)))
    copied_start = where(copies, alarming.max(other.startle_began_at), bird.startle_began_at)
    bird.set(
        startled_at=where(begins, bird.time, bird.startled_at),
        startle_began_at=where(sees, bird.time, copied_start),
        startle_direction=where(is_startled, _off_the_ground(bird, direction), bird.startle_direction),
        may_land_at=where(is_startled, np.maximum(bird.may_land_at, bird.time + FLEE_SECONDS), bird.may_land_at),
    )
    bird.take_off(is_startled)


@behavior(
    state=ALARM,
    priority=89,
    color="#ff7a90",
    label="startled",
    purpose="to get away from what startled it",
    on=lambda context: context.has_threats,
    when=lambda bird: bird.time < bird.startled_at + FLEE_SECONDS,
    states=FLOCKING,
)
def mesh_escape(bird: Bird) -> Vector:
    """Full strength while it sees the mesh, and fading after."""
    calm = (bird.time - np.maximum(bird.startled_at, bird.startle_began_at)) / FLEE_SECONDS
    push = FLEE_SHARE * bird.limits.max_acceleration * (1 - calm * calm) * bird.startle_direction
    return where(bird.state == State.FLYING, bird.as_turn(push), push)
