"""The record of a hunter's strike."""

from typing import NamedTuple

import numpy as np

# As a step logs it. A species is its index, and the position is the victim's.
STRIKE = np.dtype(
    [(name, np.int64) for name in ("step", "hunter_species", "hunter", "victim_species", "victim")]
    + [(name, np.float64) for name in "xyz"]
)


class Attack(NamedTuple):
    t: float  # s, at the end of the step
    hunter: int
    hunter_species: str
    victim: int
    victim_species: str
    caught: bool
    x: float  # m, where the victim was
    y: float
    z: float
