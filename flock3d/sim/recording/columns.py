"""The columns of flock3d's own tracks, which the writers, the readers and `Tracks.to_pandas` share."""

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.scene.settings.species import FLOCK, PREDATORS

WINGS = {"wing_phase": "wing_phases", "effort": "efforts", "settling": "settling"}  # each column's array of `Birds`
NUMBERS = ("x", "y", "z", "vx", "vy", "vz", "ux", "uy", "uz", "hx", "hy", "hz", *WINGS)
COLUMNS = {"t": "<f8", "id": "<i8", "kind": "<U8", "state": "<U10"} | dict.fromkeys(NUMBERS, "<f4")
KINDS = {FLOCK: "bird", PREDATORS: "predator"}  # any other species goes by its name
SPECIES_OF_KINDS = {kind: name for name, kind in KINDS.items()}
STATE_NAMES = np.array([state.name.lower() for state in State])
