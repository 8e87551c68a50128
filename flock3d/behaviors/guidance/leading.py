"""Leading: the eldest bird of a species goes its own way, and pays the others no heed."""

from typing import Any, Literal

import numpy as np

from flock3d.behaviors.bird import Bird, Kin, Other, offset_from_axis
from flock3d.behaviors.flocking.wander import WANDER_NOISE, drifting_noise
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import ANYWHERE, weighting
from flock3d.engine.values.value import Mask, Vector
from flock3d.engine.vectors import UP, left_of, length, normalize, reject, truncate, where

LEAD_GAIN = 1.6  # 1/s
LEAD_TURN = 0.3  # of the budget; followers need the rest to keep up
ROAMING = 0.5  # of its hardest turn, for typical noise
STEEPEST_CLIMB = 0.55  # the sine, with a key held


class Leader(Section):
    mode: Literal["off", "path", "wander", "keyboard"] = setting(
        "off", "Makes the first bird a leader that flies the waypoints, roams, or obeys the keys A, D, W and X."
    )
    weight: float = weighting(1.0, "How strongly the others follow.")
    distance: float = setting(
        9.0, "How far behind it they aim, on average.", unit="m", within=(0, 1000), slider=(0, 20)
    )
    waypoints: tuple[Point, ...] = setting(
        ((-17.0, 9.0, -17.0), (17.0, 17.0, -17.0), (17.0, 9.0, 17.0), (-17.0, 17.0, 17.0)),
        "The path, flown in a loop.",
        unit="m",
        within=ANYWHERE,
        slider=(-50, 50),
        most=1000,
    )
    turn: float = setting(
        0.0, "What the keys hold: -1 is left and 1 is right.", within=(-1, 1), in_panel=False, held=True
    )
    climb: float = setting(
        0.0, "What the keys hold: -1 is down and 1 is up.", within=(-1, 1), in_panel=False, held=True
    )


def leader_of(bird: Bird) -> Other:
    return bird.other(bird.context.kin[Kin.OWN].eldest)


def is_followed(context: Any) -> Any:
    return context.settings.leader.mode != "off" and context.settings.leader.weight


@behavior(
    state={**WANDER_NOISE, "waypoints_passed": np.int32(0)},
    priority=65,
    color="#ffc21a",
    on=lambda context: context.settings.leader.mode != "off",
    when=lambda bird: bird.id == bird.context.kin[Kin.OWN].eldest,
    replaces=("giving_way", "zones", "separation", "alignment", "cohesion", "following", "goal", "wander"),
)
def leading(bird: Bird) -> Vector:
    leader, limits, heading = bird.settings.leader, bird.limits, bird.heading
    hardest, left, upward = LEAD_TURN * limits.max_acceleration, left_of(heading), reject(UP, heading)
    if leader.mode == "keyboard":
        climb = 2 * LEAD_GAIN * limits.cruise_speed * (STEEPEST_CLIMB * leader.climb - heading.y)
        return climb * upward - hardest * leader.turn * left
    noise = drifting_noise(bird)
    roaming = hardest * ROAMING * (noise.x * left + 0.3 * noise.y * upward)
    if leader.mode == "wander":
        return roaming
    waypoints = bird.context.points["leader.waypoints"]
    waypoint = waypoints.at(bird.waypoints_passed % waypoints.count).position
    bird.set(waypoints_passed=bird.waypoints_passed + _has_reached(bird, waypoint))
    turn = bird.as_turn(LEAD_GAIN * limits.cruise_speed * (normalize(waypoint - bird.position) - heading))
    return where(waypoints.count > 0, truncate(turn, hardest), roaming)


def _has_reached(bird: Bird, waypoint: Vector) -> Mask:
    """A waypoint is passed from as close as the leader can be sure to get, so that it never circles one."""
    reach = np.maximum(bird.limits.tightest_turn(bird.speed) / LEAD_TURN, 3 * bird.limits.wingspan)
    solids = bird.solids_near(waypoint, 0)
    depth = solids.max(solids.radius - length(offset_from_axis(solids, waypoint)))
    if bird.box.boundary == "walls":
        waypoint = np.clip(waypoint, bird.box.low, bird.box.high)
    return length(bird.in_plane(bird.offset_to(waypoint))) < reach + depth
