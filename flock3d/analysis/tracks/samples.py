"""The raw samples of tracks as a DataFrame."""

import numpy as np
import pandas as pd

from flock3d.analysis.tracks.dataset import animal_ids
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.channels import columns_of_channels
from flock3d.sim.recording.columns import COLUMNS, KINDS, STATE_NAMES


def tabulate_samples(arrays: TrackArrays) -> pd.DataFrame:
    """A row for each sample, in time order, with the columns of the tracks CSV."""
    kinds = np.array([KINDS.get(name, name) for name in arrays.species])[arrays.species_indices]
    labels = (
        arrays.file_times(arrays.times),
        animal_ids(arrays)[arrays.track_indices],
        kinds[arrays.track_indices],
        STATE_NAMES[arrays.states],
    )
    # Only flock3d's own tracks record orientation and wings. Those of other tracks are guesses, made for drawing.
    unknown = np.full(arrays.ups.shape, np.nan)
    vectors = (
        arrays.positions + arrays.origin,
        np.where(arrays.has_velocity, arrays.velocities, np.nan),
        arrays.ups if arrays.is_native else unknown,
        unknown if arrays.wings is None else arrays.headings,
        unknown if arrays.wings is None else arrays.wings,
    )
    channels = columns_of_channels(arrays.channels)
    table = pd.DataFrame(dict(zip(COLUMNS, (*labels, *np.vstack(vectors)), strict=True)) | channels)
    return table.sort_values("t", kind="stable", ignore_index=True)
