"""The columns that are stored for every bird, and what their values mean."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.table import ColumnDType

NONE = -1  # in place of an index or an id
MAX_IDS = 2**31 - 1
LONG_AGO = -1e9  # s, the starting value of a timestamp

SCALAR = ColumnDType(FLOAT, False)
INTEGER = ColumnDType(INT, False)
VECTOR = ColumnDType(FLOAT, True)

# Only the step writes these. Each behaviour adds columns for its own state.
COLUMNS = {
    "position": VECTOR,  # m
    "velocity": VECTOR,  # m/s
    "heading": VECTOR,  # unit, where the beak points: along the velocity, except near a perch
    "up": VECTOR,  # unit, where the back points
    "acceleration": VECTOR,  # m/s², the sum of the granted requests
    "budget": SCALAR,  # m/s², the acceleration not yet granted
    "id": INTEGER,
    "rank": INTEGER,  # index among all birds, in id order
    "species": INTEGER,  # index into `Scene.all_species`
    "state": INTEGER,  # a State
    "perch": INTEGER,  # index of the claimed perch, or NONE
    "wing_phase": SCALAR,  # wingbeats so far, modulo WING_PHASE_PERIOD
    "effort": SCALAR,  # from 0, gliding, to 1, flapping hardest
    "settling": SCALAR,  # 0 in flight, rising through the values of Settling
    "collider_clearance": SCALAR,  # m, a lower bound on the distance to any collider
    "contact_status": INTEGER,  # a Contact
    "fault": INTEGER,  # the `stream_id` of a behaviour that gave NaN or poison in this step, or 0
}

# With their initial values. A run has them once a user's rule is on.
LINEAGE = {"parent": np.int32(NONE)}  # an id
# A run has this once a rule spawns or removes. It is 0 between steps.
TURNOVER = {"turnover": np.int32(0)}  # the sum of Turnover flags


class State(IntEnum):
    FLYING = 0
    LANDING = 1
    PERCHED = 2
    TAKING_OFF = 3


class Settling(IntEnum):
    """The poses between flight and take-off from a perch, in order."""

    REARED = 1
    FOLDED = 2
    CROUCHED = 3


class Turnover(IntEnum):
    """The bits of what the rules have requested for a bird in this step."""

    DIES = 1
    SPAWNS = 2


class Contact(IntEnum):
    """Whether a bird touched a wall or a collider in the last step."""

    NONE = 0
    SLID = 1
    STUCK = 2  # it could hardly slide


FLOCKING = (State.FLYING, State.TAKING_OFF)  # landing and perched birds have left the flock
AIRBORNE = (*FLOCKING, State.LANDING)
ANY_STATE = tuple(State)


def state_mask(states: Iterable[State]) -> int:
    """A bit for each of the states."""
    return sum(1 << state for state in set(states))
