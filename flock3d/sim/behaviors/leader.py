"""Leader following: the first bird goes its own way, and the others trail it and keep out of its path."""

import numpy as np

from flock3d.geometry.vectors import UP, Vectors, across, column, dot, length, level_side, limit, unit
from flock3d.sim.behaviors.situation import Few, Situation
from flock3d.sim.flyers import Limits, State
from flock3d.sim.run_state import RunState

LEAD_GAIN = 1.6  # 1/s
LEAD_TURN = 0.3  # of the budget; followers need the rest to keep up
ROAMING = 0.5  # of its hardest turn, for a typical whim
STEEPEST_CLIMB = 0.55  # the sine, with a key held
FOLLOW_GAIN = 1.1  # 1/s
CLOSING_RATE = 0.5  # 1/s
WAY_LENGTH = 1.2  # s of the leader's flight
WAY_RADIUS = 4.0  # wingspans


def lead(now: Situation) -> Few | None:
    return Few(np.zeros(1, int), _set_course(now.among(np.zeros(1, int)))) if now.leads else None


def _set_course(now: Situation) -> Vectors:
    settings, limits, heading = now.scene.leader, now.limits, now.flyers.headings
    hardest, left, upward = LEAD_TURN * limits.max_acceleration, level_side(heading), across(UP, heading)
    if settings.mode == "path" and settings.waypoints:
        waypoint = column(settings.waypoints[now.whole.waypoint % len(settings.waypoints)])
        return limit(
            now.turning(LEAD_GAIN * limits.cruise_speed * (unit(waypoint - now.flyers.positions) - heading)), hardest
        )
    request: Vectors = hardest * ROAMING * (now.flyers.whims[0] * left + 0.3 * now.flyers.whims[1] * upward)
    if settings.mode == "keyboard":
        climb = 2 * LEAD_GAIN * limits.cruise_speed * (STEEPEST_CLIMB * settings.climb - heading[1])
        request = climb * upward - hardest * settings.turn * left
    return request


def pass_waypoints(run: RunState) -> None:
    """A waypoint is passed from as close as the leader can be sure to get, so that it never circles one."""
    settings, limits = run.scene.leader, Limits.of_birds(run.scene.flock)
    if settings.mode == "path" and settings.waypoints and len(run.birds):
        box, waypoint = run.world.box, column(settings.waypoints[run.waypoint % len(settings.waypoints)])
        reach = max(float(limits.tightest_turn(run.birds.speeds[:1])[0]) / LEAD_TURN, 3 * limits.wingspan)
        offset = box.confined(waypoint) - run.birds.positions[:, :1]
        depth = max(-float(run.world.solids.clearance(waypoint)[0]), 0)
        run.waypoint += bool(length(offset)[0] < reach + depth)


def follow(now: Situation) -> Vectors | None:
    """Arrive at a point behind the leader, and match its velocity there."""
    if not _has_followers(now):
        return None
    settings, flyers, leader = now.scene.leader, now.flyers, now.whole.birds.view(slice(1))
    # Each has its own place in the train, which draws the flock out behind the leader.
    behind = leader.positions - settings.distance * (0.4 + 1.2 * flyers.trait(3)) * leader.headings
    wanted = leader.velocities + CLOSING_RATE * now.world.box.shortest(behind - flyers.positions)
    request: Vectors = settings.weight * FOLLOW_GAIN * (limit(wanted, now.limits.max_speed) - flyers.velocities)
    return request


def clear_the_way(now: Situation) -> Vectors | None:
    """Step aside from the stretch of air that the leader is about to fly through."""
    if not _has_followers(now):
        return None
    flyers, leader = now.flyers, now.whole.birds.view(slice(1))
    offsets, heading = now.world.box.shortest(flyers.positions - leader.positions), leader.headings
    ahead, aside = dot(offsets, heading), across(offsets, heading)
    in_the_way = (ahead > 0) & (ahead < WAY_LENGTH * leader.speeds)
    closeness = np.maximum(1 - length(aside) / (WAY_RADIUS * now.limits.wingspan), 0) * in_the_way
    request: Vectors = min(now.scene.leader.weight, 1) * now.limits.max_acceleration * closeness * now.way_of(aside)
    return request


def _has_followers(now: Situation) -> bool:
    settings = now.scene.leader
    return bool(settings.mode != "off" and settings.weight and now.whole.birds.states[0] == State.FLYING)
