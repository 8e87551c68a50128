"""The behaviours in priority order, and how they share the acceleration."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import TINY, Scalars, Vectors, length
from flock3d.sim.behaviors.alignment import align
from flock3d.sim.behaviors.chase import chase, leave_trees_alone
from flock3d.sim.behaviors.cohesion import cohere
from flock3d.sim.behaviors.escape import escape
from flock3d.sim.behaviors.falcon import hunt_like_a_falcon
from flock3d.sim.behaviors.force_field import repel_from_solids
from flock3d.sim.behaviors.goal import head_for_goal
from flock3d.sim.behaviors.homing import head_for_trees
from flock3d.sim.behaviors.landing import land, take_off
from flock3d.sim.behaviors.leader import clear_the_way, follow, lead
from flock3d.sim.behaviors.realism import cruise, limit_pitch
from flock3d.sim.behaviors.rivals import keep_apart
from flock3d.sim.behaviors.roost import keep_over_roost
from flock3d.sim.behaviors.scare import flee_scare
from flock3d.sim.behaviors.separation import separate
from flock3d.sim.behaviors.situation import Behavior, Few, Situation
from flock3d.sim.behaviors.steer_to_avoid import steer_round_solids
from flock3d.sim.behaviors.walls import avoid_walls
from flock3d.sim.behaviors.wander import wander
from flock3d.sim.behaviors.zones import obey_zones
from flock3d.sim.flyers import State
from flock3d.sim.insight import Claim, Insight

IN_FLIGHT = (State.FLYING,)
FLOCKING = (State.FLYING, State.TAKING_OFF)
AIRBORNE = (State.FLYING, State.TAKING_OFF, State.LANDING)


class Urge(NamedTuple):
    name: str
    behavior: Behavior
    states: tuple[State, ...] = IN_FLIGHT  # in which it is heeded
    social: bool = False  # a leader does not heed it
    in_zones: bool = True  # Couzin's zones leave it be, and do not stand in for it


BIRD_URGES: tuple[Urge, ...] = (
    Urge("walls", avoid_walls, FLOCKING),
    Urge("obstacles", steer_round_solids, AIRBORNE),
    Urge("force field", repel_from_solids, FLOCKING),
    Urge("escape", escape, FLOCKING),
    Urge("scare", flee_scare, FLOCKING),
    Urge("landing", land, AIRBORNE),
    Urge("taking off", take_off, AIRBORNE),
    Urge("pitch limit", limit_pitch),
    Urge("leading", lead),
    Urge("giving way", clear_the_way, social=True),
    Urge("zones", obey_zones, social=True),
    Urge("separation", separate, FLOCKING, social=True, in_zones=False),
    Urge("alignment", align, social=True, in_zones=False),
    Urge("cohesion", cohere, social=True, in_zones=False),
    Urge("following", follow, social=True),
    Urge("flight", cruise),
    Urge("homing", head_for_trees),
    Urge("roost", keep_over_roost),
    Urge("heading position", head_for_goal, social=True),
    Urge("noise", wander, social=True, in_zones=False),
)

PREDATOR_URGES: tuple[Urge, ...] = (
    Urge("walls", avoid_walls),
    Urge("obstacles", steer_round_solids),
    Urge("force field", repel_from_solids),
    Urge("rivals", keep_apart),
    Urge("sparing the tree", leave_trees_alone),
    Urge("chase", chase),
    Urge("hunt", hunt_like_a_falcon),
    Urge("flight", cruise),
    Urge("noise", wander),
)


def steer(now: Situation, urges: tuple[Urge, ...], total: Vectors, insight: Insight | None) -> None:
    """Add to `total` the requests, in order, until their magnitudes have spent the budget; or else all, and trim it.

    Spending magnitudes means that opposed urges cannot cancel an emergency.
    """
    flyers, most, by_priority = now.flyers, now.limits.max_acceleration, now.scene.flock.arbitration == "priority"
    budget, everyone = np.full(len(flyers), most, np.float32), np.arange(len(flyers))
    heeding: dict[tuple[tuple[State, ...], bool], Scalars | None] = {}
    watched = np.flatnonzero(flyers.ids == insight.id).tolist() if insight else []
    claims: list[Claim] = []
    for urge in urges:
        if (now.scene.flock.is_zonal and not urge.in_zones) or (request := urge.behavior(now)) is None:
            continue
        which, asked = request if isinstance(request, Few) else (slice(None), request)
        granted = asked = now.world.box.in_plane(asked)
        if asked.size:
            if (audience := (urge.states, urge.social)) not in heeding:
                heeding[audience] = _heeding(now, urge)
            if (heeds := heeding[audience]) is not None:
                granted = asked = asked * heeds[which]
            if by_priority:
                lengths = length(asked) + TINY
                spent = np.minimum(lengths, budget[which])
                granted = asked * (spent / lengths)
                budget[which] -= spent
            for axis in range(3):
                total[axis][which] += granted[axis]
        for each in watched:
            own = everyone[which] == each
            claims.append(Claim(urge.name, asked[:, own].sum(axis=1), granted[:, own].sum(axis=1)))
    trims = 1.0 if by_priority else most / length(total).clip(most)
    if insight and claims:
        trim = np.broadcast_to(trims, len(flyers))[watched[0]]
        insight.budget, insight.claims = most, [replace(claim, granted=trim * claim.granted) for claim in claims]
    if not by_priority:
        total *= trims


def _heeding(now: Situation, urge: Urge) -> Scalars | None:
    """1 for each flyer that heeds the urge and 0 for the others, or None if all do."""
    if now.flyers.all_flying and not (urge.social and now.leads):
        return None
    heeds = now.flyers.are(*urge.states).astype(np.float32)
    heeds[0] *= not (urge.social and now.leads)
    return heeds
