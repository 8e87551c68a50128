"""The columns of flock3d's own tracks, which the writers, the readers and `Tracks.to_pandas` share."""

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.scene.settings.species import FLOCK, PREDATORS

# Each wing column, and the array of `Birds` that it holds.
WING_COLUMNS = {"wing_phase": "wing_phases", "effort": "efforts", "settling": "settling"}
NUMBERS = ("x", "y", "z", "vx", "vy", "vz", "ux", "uy", "uz", "hx", "hy", "hz", *WING_COLUMNS)
COLUMNS = {"t": "<f8", "id": "<i8", "kind": "<U8", "state": "<U10"} | dict.fromkeys(NUMBERS, "<f4")  # and their dtypes

# The words in the column `kind`. Any other species goes by its own name.
KINDS = {FLOCK: "bird", PREDATORS: "predator"}
SPECIES_BY_KIND = {kind: species for species, kind in KINDS.items()}
STATE_NAMES = np.array([state.name.lower() for state in State])  # the words in the column `state`, by value
