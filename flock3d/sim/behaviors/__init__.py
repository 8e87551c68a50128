"""The behaviours in priority order, and how they share the acceleration."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit
from flock3d.sim.behaviors.alignment import align
from flock3d.sim.behaviors.chase import chase, leave_trees_alone
from flock3d.sim.behaviors.cohesion import cohere
from flock3d.sim.behaviors.cruise import cruise
from flock3d.sim.behaviors.escape import escape
from flock3d.sim.behaviors.goal import head_for_goal
from flock3d.sim.behaviors.homing import head_for_trees
from flock3d.sim.behaviors.landing import land_or_take_off
from flock3d.sim.behaviors.separation import separate
from flock3d.sim.behaviors.situation import Behavior, Situation
from flock3d.sim.behaviors.steer_to_avoid import steer_round_solids
from flock3d.sim.behaviors.walls import avoid_walls
from flock3d.sim.behaviors.wander import wander
from flock3d.sim.flyers import State

IN_FLIGHT = (State.FLYING,)
FLOCKING = (State.FLYING, State.TAKING_OFF)
AIRBORNE = (State.FLYING, State.TAKING_OFF, State.LANDING)

# Each behaviour with the states in which it is heeded.
Repertoire = tuple[tuple[Behavior, tuple[State, ...]], ...]

BIRD_BEHAVIORS: Repertoire = (
    (avoid_walls, FLOCKING),
    (steer_round_solids, AIRBORNE),
    (escape, FLOCKING),
    (land_or_take_off, AIRBORNE),
    (separate, FLOCKING),
    (align, IN_FLIGHT),
    (cohere, IN_FLIGHT),
    (cruise, IN_FLIGHT),
    (head_for_trees, IN_FLIGHT),
    (head_for_goal, IN_FLIGHT),
    (wander, IN_FLIGHT),
)

PREDATOR_BEHAVIORS: Repertoire = (
    (avoid_walls, IN_FLIGHT),
    (steer_round_solids, IN_FLIGHT),
    (leave_trees_alone, IN_FLIGHT),
    (chase, IN_FLIGHT),
    (cruise, IN_FLIGHT),
    (wander, IN_FLIGHT),
)


def steer(now: Situation, repertoire: Repertoire) -> Vectors:
    """Grant the requests in order until their magnitudes have spent the budget.

    Summing magnitudes means that opposed urges cannot cancel an emergency.
    """
    total = np.zeros_like(now.flyers.positions)
    if not len(now.flyers):
        return total
    budget = np.full(len(now.flyers), now.limits.max_acceleration, np.float32)
    heeding = {states: now.flyers.are(*states) for states in {states for _, states in repertoire}}
    for behavior, states in repertoire:
        request = behavior(now)
        if request is not None:
            granted = limit(request, budget * heeding[states])
            total += granted
            budget = np.maximum(budget - length(granted), 0)
    return total
