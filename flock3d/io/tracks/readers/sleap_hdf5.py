"""SLEAP's analysis HDF5, in pixels."""

import numpy as np

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.poses import table_from_poses
from flock3d.io.tracks.parsing.raw_table import RawTable

POSE_DIMS = ["frame", "track", "node", "xy"]
# Files from before the attribute `dims` have one of these layouts, as their attribute `transpose` says.
TRANSPOSED_DIMS = ["track", "xy", "node", "frame"]
UNTRANSPOSED_DIMS = ["frame", "node", "xy", "track"]


def recognizes(source: Source) -> bool:
    return {"tracks", "node_names"} <= source.arrays.values.keys()


def read(source: Source) -> RawTable:
    arrays = source.arrays
    poses = arrays.values["tracks"]
    points = arrays.values["node_names"].astype(str).ravel().tolist()
    animals = arrays.values.get("track_names", np.zeros(0)).astype(str).ravel().tolist()
    legacy_dims = TRANSPOSED_DIMS if arrays.attributes.get("transpose", True) else UNTRANSPOSED_DIMS
    dims = arrays.dims("tracks") or legacy_dims
    if sorted(dims) == sorted(POSE_DIMS) and poses.ndim == 4 and poses.dtype.kind in "fiu":
        poses = poses.transpose([dims.index(axis) for axis in POSE_DIMS]).astype(float)
        if poses.shape[2:] == (len(points), 2) and len(animals) in (0, poses.shape[1]):
            return table_from_poses("SLEAP", poses, np.arange(len(poses)), animals, points, source.settings.point)
    raise TrackDataError("its 'tracks' are not laid out as in SLEAP's Export Analysis HDF5; export it again")
