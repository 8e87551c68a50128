"""A frame as rows of the table of tracks, for the track writers and `Tracks.to_pandas`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.sim.frame import Frame, concatenate_birds
from flock3d.sim.recording.columns import KINDS, STATE_NAMES, WING_COLUMNS


def columns_of(frame: Frame, encode_kind: Callable[[str], object] = str) -> list[NDArray[Any]]:
    """One (N,) array for each of `COLUMNS`, with a row for each bird, species by species."""
    groups = list(frame.species.values())
    ids = concatenate_birds(groups, "ids")
    times = np.full(len(ids), round(frame.time, 9))
    kinds = np.repeat([encode_kind(KINDS.get(name, name)) for name in frame.species], list(map(len, groups)))
    states = STATE_NAMES[concatenate_birds(groups, "states")]
    float_arrays = ("positions", "velocities", "ups", "headings", *WING_COLUMNS.values())
    floats = np.column_stack([concatenate_birds(groups, name) for name in float_arrays])
    return [times, ids, kinds, states, *floats.T]
