"""Leading: the bird of a species with the lowest id flies its own route, and ignores the others."""

from typing import Any, Literal

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.capsules import offset_from_axis
from flock3d.behaviors.flocking.wander import WANDER_STATE, ornstein_uhlenbeck
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Other
from flock3d.core.declarations import Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import COORDINATE_RANGE, weighting
from flock3d.engine.values import Mask, Vector
from flock3d.engine.vectors import UP, left_of, length, normalize, reject, truncate, where

LEAD_GAIN = 1.6  # 1/s
TURN_SHARE = 0.3  # of the budget; followers need the rest to keep up
WANDER_SHARE = 0.5  # of its hardest turn, for noise of one standard deviation
MAX_CLIMB_SINE = 0.55  # with a key held


class Leader(Section):
    mode: Literal["off", "path", "wander", "keyboard"] = setting(
        "off", "Makes the first bird a leader that flies the waypoints, wanders, or obeys the keys A, D, W and X."
    )
    weight: float = weighting(1.0, "How strongly the others follow the leader.")
    distance: float = setting(
        9.0, "How far behind the leader the others aim, on average.", unit="m", within=(0, 1000), slider=(0, 20)
    )
    waypoints: tuple[Point, ...] = setting(
        ((-17.0, 9.0, -17.0), (17.0, 17.0, -17.0), (17.0, 9.0, 17.0), (-17.0, 17.0, 17.0)),
        "The leader's path, flown in a loop.",
        unit="m",
        within=COORDINATE_RANGE,
        slider=(-50, 50),
        max_length=1000,
    )
    turn: float = setting(
        0.0, "The keyboard's turn input: -1 is left and 1 is right.", within=(-1, 1), in_panel=False, is_held=True
    )
    climb: float = setting(
        0.0, "The keyboard's climb input: -1 is down and 1 is up.", within=(-1, 1), in_panel=False, is_held=True
    )


def leader_of(bird: Bird) -> Other:
    return bird.other(bird.kin_of(Kin.OWN).first_id)


def has_followed_leader(context: Any) -> bool:
    return bool(context.settings.leader.mode != "off" and context.settings.leader.weight)


@behavior(
    state={**WANDER_STATE, "waypoints_passed": np.int32(0)},
    priority=65,
    color="#ffc21a",
    label="lead",
    purpose="to lead the way",
    on=lambda context: context.settings.leader.mode != "off",
    when=lambda bird: bird.id == bird.kin_of(Kin.OWN).first_id,
    replaces=("giving_way", "zones", "separation", "alignment", "cohesion", "following", "goal", "wander"),
)
def leading(bird: Bird) -> Vector:
    leader = bird.settings.leader
    limits = bird.limits
    heading = bird.heading
    left, upward = left_of(heading), reject(UP, heading)
    max_turn = TURN_SHARE * limits.max_acceleration
    if leader.mode == "keyboard":
        climb = 2 * LEAD_GAIN * limits.cruise_speed * (MAX_CLIMB_SINE * leader.climb - heading.y)
        return climb * upward - max_turn * leader.turn * left

    noise = ornstein_uhlenbeck(bird)
    wandering = max_turn * WANDER_SHARE * (noise.x * left + 0.3 * noise.y * upward)
    if leader.mode == "wander":
        return wandering

    waypoints = bird.context.points["leader.waypoints"]
    waypoint = waypoints.at(bird.waypoints_passed % waypoints.count).position
    bird.set(waypoints_passed=bird.waypoints_passed + _has_reached(bird, waypoint))
    turn = bird.as_turn(LEAD_GAIN * limits.cruise_speed * (normalize(waypoint - bird.position) - heading))
    return where(waypoints.count > 0, truncate(turn, max_turn), wandering)


def _has_reached(bird: Bird, waypoint: Vector) -> Mask:
    """The acceptance radius is at least the leader's turn radius, so that it never orbits a waypoint."""
    acceptance = np.maximum(bird.limits.turn_radius(bird.speed) / TURN_SHARE, 3 * bird.limits.wingspan)
    solids = bird.solids_near(waypoint, 0)
    depth_in_solid = solids.max(solids.radius - length(offset_from_axis(solids, waypoint)))
    if bird.box.boundary == "walls":
        waypoint = np.clip(waypoint, bird.box.low, bird.box.high)
    return length(bird.in_plane(bird.offset_to(waypoint))) < acceptance + depth_in_solid
