"""The behaviours in priority order, and how they share the acceleration."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit
from flock3d.sim.behaviors.alignment import align
from flock3d.sim.behaviors.chase import chase, leave_trees_alone
from flock3d.sim.behaviors.cohesion import cohere
from flock3d.sim.behaviors.escape import escape
from flock3d.sim.behaviors.falcon import hunt_like_a_falcon
from flock3d.sim.behaviors.force_field import repel_from_solids
from flock3d.sim.behaviors.goal import head_for_goal
from flock3d.sim.behaviors.homing import head_for_trees
from flock3d.sim.behaviors.landing import land_or_take_off
from flock3d.sim.behaviors.leader import clear_the_way, follow, lead
from flock3d.sim.behaviors.realism import cruise, limit_pitch
from flock3d.sim.behaviors.rivals import keep_apart
from flock3d.sim.behaviors.roost import keep_over_roost
from flock3d.sim.behaviors.scare import flee_scare
from flock3d.sim.behaviors.separation import separate
from flock3d.sim.behaviors.situation import Behavior, Situation
from flock3d.sim.behaviors.steer_to_avoid import steer_round_solids
from flock3d.sim.behaviors.walls import avoid_walls
from flock3d.sim.behaviors.wander import wander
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


BIRD_URGES: tuple[Urge, ...] = (
    Urge("walls", avoid_walls, FLOCKING),
    Urge("obstacles", steer_round_solids, AIRBORNE),
    Urge("force field", repel_from_solids, FLOCKING),
    Urge("escape", escape, FLOCKING),
    Urge("scare", flee_scare, FLOCKING),
    Urge("landing", land_or_take_off, AIRBORNE),
    Urge("pitch limit", limit_pitch),
    Urge("leading", lead),
    Urge("giving way", clear_the_way, social=True),
    Urge("separation", separate, FLOCKING, social=True),
    Urge("alignment", align, social=True),
    Urge("cohesion", cohere, social=True),
    Urge("following", follow, social=True),
    Urge("flight", cruise),
    Urge("homing", head_for_trees),
    Urge("roost", keep_over_roost),
    Urge("heading position", head_for_goal, social=True),
    Urge("noise", wander, social=True),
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


def steer(now: Situation, urges: tuple[Urge, ...], insight: Insight | None) -> Vectors:
    """Grant the requests in order until their magnitudes have spent the budget, or else add them and trim the sum.

    Spending magnitudes means that opposed urges cannot cancel an emergency.
    """
    total, most = np.zeros_like(now.flyers.positions), now.limits.max_acceleration
    if not len(now.flyers):
        return total
    by_priority = now.scene.flock.arbitration == "priority"
    budget = np.full(len(now.flyers), most, np.float32)
    heeding = {states: now.flyers.are(*states) for states in {urge.states for urge in urges}}
    watched = np.flatnonzero(now.flyers.ids == insight.id).tolist() if insight else []
    claims: list[Claim] = []
    for urge in urges:
        if (request := urge.behavior(now)) is None:
            continue
        granted = asked = now.world.box.in_plane(request) * heeding[urge.states]
        if urge.social and now.scene.leader.mode != "off":
            asked[:, 0] = 0
        if by_priority:
            granted = limit(asked, budget)
            budget = np.maximum(budget - length(granted), 0)
        total += granted
        claims += [Claim(urge.name, asked[:, each].copy(), granted[:, each].copy()) for each in watched]
    if insight and claims:
        trim = 1.0 if by_priority else most / max(float(length(total[:, watched])[0]), most)
        insight.budget, insight.claims = most, [replace(claim, granted=trim * claim.granted) for claim in claims]
    return total if by_priority else limit(total, most)
