"""idtracker.ai's trajectories.h5: frames by animals by x and y, in pixels."""

from dataclasses import replace

import numpy as np

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.formats import HDF5_SUFFIXES
from flock3d.io.tracks.parsing.poses import table_from_poses
from flock3d.io.tracks.parsing.raw_table import RawTable


def recognizes(source: Source) -> bool:
    positions = source.arrays.values.get("trajectories")
    if source.suffix not in HDF5_SUFFIXES or positions is None or "trajectories/dims" in source.arrays.attributes:
        return False
    return positions.ndim == 3 and positions.shape[2] == 2 and positions.dtype.kind in "fiu"


def read(source: Source) -> RawTable:
    arrays = source.arrays
    poses = arrays.values["trajectories"][:, :, None].astype(float)
    names = [str(label) for label in np.ravel(arrays.attributes.get("identities_labels", []))]
    table = table_from_poses("idtracker.ai", poses, np.arange(len(poses)), names)
    return replace(table, frame_rate=arrays.frame_rate)
