"""The flight state machine: FLYING, LANDING, PERCHED, TAKING_OFF, and FLYING again.

Behaviours request a take-off or a landing at home. Other landings begin in `updaters/perches.py`.
"""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import NONE, Settling, State
from flock3d.behaviors.perching.stop_mode import (
    CROUCH_SECONDS,
    MAX_FLIGHT_SECONDS,
    MIN_FLIGHT_SECONDS,
    approach_timeout,
    seat_of,
)
from flock3d.behaviors.requests import Requests, TakeOff
from flock3d.engine.batch import Batch
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import dot, length, normalize, where

TOUCHDOWN_DISTANCE = 0.03  # wingspans

Writes = dict[str, Scalar | Vector]


def apply_transitions(batch: Batch, requests: Requests) -> Writes:
    """The columns to write for a behaviour: its own state, and then the transitions that it requested."""
    writes = dict(requests.state)
    if requests.take_off is not None:
        writes |= _take_off(batch, requests.take_off, writes)
    if requests.land_at_home is not None:
        writes |= _land_at_home(batch, requests.land_at_home, writes)
    return writes


def _take_off(batch: Batch, request: TakeOff, pending: Writes) -> Writes:
    bird = Bird(batch)
    leaves = request.condition & (bird.perch != NONE)
    writes: Writes = {}
    if request.crouches:
        is_crouching = (bird.state == State.PERCHED) & (leaves | (bird.settling > Settling.FOLDED))
        settling = np.minimum(bird.settling + is_crouching * bird.dt / CROUCH_SECONDS, Settling.CROUCHED)
        writes["settling"] = np.maximum(settling, batch.new("settling"))
        # A bird that has not yet folded its wings needs no crouch.
        leaves = is_crouching & ((settling == Settling.CROUCHED) | (bird.settling < Settling.FOLDED))
    changes: Writes = {"state": State.TAKING_OFF, "perch": NONE}
    if bird.context.has_perches:  # without them there is no such column
        changes["may_land_at"] = (
            bird.time + MIN_FLIGHT_SECONDS + (MAX_FLIGHT_SECONDS - MIN_FLIGHT_SECONDS) * request.draw
        )
    return writes | _change_where(batch, leaves, changes, pending)


def _land_at_home(batch: Batch, condition: Mask, pending: Writes) -> Writes:
    bird = Bird(batch)
    if not bird.context.has_home_perches:
        return {"state": pending.get("state", batch.new("state"))}  # a write, so that the rule is not taken for idle
    limits = bird.limits
    home = bird.context.home_perches.at(bird.rank).perch
    metres = length(seat_of(bird, home) - bird.position)
    timeout = approach_timeout(metres, limits.cruise_speed, limits.max_speed, limits.max_acceleration)
    changes = {"state": State.LANDING, "perch": home, "gives_up_at": bird.time + timeout}
    return _change_where(batch, condition & (bird.state == State.FLYING), changes, pending)


def _change_where(batch: Batch, condition: Mask, changes: Writes, pending: Writes) -> Writes:
    return {name: where(condition, value, pending.get(name, batch.new(name))) for name, value in changes.items()}


def finish_take_off(batch: Batch) -> None:
    """A bird is flying once it is fast enough, and faces the way that it moves."""
    if not batch.mask(batch.old("state") == State.TAKING_OFF):
        return
    bird = Bird(batch)
    is_fast_enough = bird.speed >= 0.999999 * np.maximum(bird.limits.min_speed, 0.5 * bird.limits.cruise_speed)
    is_aligned = dot(bird.heading, normalize(bird.velocity)) > 0.99999
    batch.write(state=where(is_fast_enough & is_aligned, State.FLYING, State.TAKING_OFF))


def touch_down(batch: Batch) -> None:
    """The last hop onto the perch replaces this step's move, and is no longer than a step's move may be."""
    if not batch.mask((batch.old("state") == State.LANDING) & (batch.new("state") == State.LANDING)):
        return
    bird = Bird(batch)
    limits = bird.limits
    seat = seat_of(bird, bird.perch)
    max_hop = np.minimum(TOUCHDOWN_DISTANCE * limits.wingspan, np.minimum(0.99 * limits.max_speed, 0.6) * bird.dt)
    is_slow = length(batch.new("velocity")) < np.maximum(0.3, 0.25 * limits.max_acceleration * bird.dt)
    arrives = is_slow & (length(seat - bird.position) <= max_hop)
    batch.write(
        position=where(arrives, seat, batch.new("position")),
        velocity=where(arrives, 0, batch.new("velocity")),
        state=where(arrives, State.PERCHED, State.LANDING),
    )
