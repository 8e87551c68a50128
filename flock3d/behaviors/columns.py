"""What is stored for every bird, and what the values mean."""

from enum import IntEnum

from flock3d.engine.ir import FLOAT, INT
from flock3d.engine.table import Shape

NONE = -1  # in place of an index or an id
LONG_AGO = -1e9  # s

NUMBER, WHOLE, VECTOR = Shape(FLOAT, False), Shape(INT, False), Shape(FLOAT, True)
# What every bird has. Behaviours add their state.
COLUMNS = {
    "position": VECTOR,  # m
    "velocity": VECTOR,  # m/s
    "heading": VECTOR,  # unit, where the beak points: along the velocity, except near a perch
    "up": VECTOR,  # unit, where the back points
    "acceleration": VECTOR,  # m/s², all that its behaviours were granted
    "budget": NUMBER,  # m/s² that they left unspent
    "id": WHOLE,
    "rank": WHOLE,  # its place among all the birds, by id
    "species": WHOLE,  # its place in `species_of`
    "state": WHOLE,  # a State
    "perch": WHOLE,  # the one that it has claimed, or NONE
    "wing_phase": NUMBER,  # wingbeats so far, counted round and round
    "effort": NUMBER,  # 0 gliding to 1 flapping hardest
    "settling": NUMBER,  # from 0 in flight through each Settling
    "leeway": NUMBER,  # m that it can fly before it may meet a collider
    "stray": WHOLE,  # a Stray
    "fault": WHOLE,  # the `stream` of a behaviour that gave it no number, or 0
}


class State(IntEnum):
    FLYING = 0
    LANDING = 1
    PERCHED = 2
    TAKING_OFF = 3


class Settling(IntEnum):
    """A bird passes through these on its way to a perch, and back through them as it leaves."""

    REARED = 1
    FOLDED = 2
    CROUCHED = 3


class Stray(IntEnum):
    """Whether steering failed to keep a bird clear of the walls and solids in the last step."""

    CLEAR = 0
    SLID = 1  # along what it met
    WEDGED = 2  # it could hardly slide


FLOCKING = (State.FLYING, State.TAKING_OFF)  # landing and sitting birds have left the flock
AIRBORNE = (*FLOCKING, State.LANDING)
ANY_STATE = tuple(State)
