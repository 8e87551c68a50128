"""idtracker.ai's trajectories.h5: frames by animals by x and y, in pixels."""

from dataclasses import replace

import numpy as np

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.poses import of_poses
from flock3d.io.tracks.parsing.raw_table import Sheet


def recognizes(source: Source) -> bool:
    format, values, attributes = source.arrays
    places = values.get("trajectories")
    is_its_array = places is not None and places.ndim == 3 and places.shape[2] == 2 and places.dtype.kind in "fiu"
    return format == "HDF5" and is_its_array and "trajectories/dims" not in attributes


def read(source: Source) -> Sheet:
    places, attributes = source.arrays.values["trajectories"], source.arrays.attributes
    names = [str(each) for each in np.ravel(attributes.get("identities_labels", []))]
    sheet = of_poses("idtracker.ai", places[:, :, None].astype(float), np.arange(len(places)), names, [], "")
    return replace(sheet, frame_rate=source.arrays.frame_rate)
