"""SLEAP's analysis HDF5, in pixels."""

import numpy as np

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.poses import of_poses
from flock3d.io.tracks.parsing.raw_table import Sheet

AXES = ["frame", "track", "node", "xy"]
# Files that are older than `dims` have one of these, as their attribute `transpose` says.
TRANSPOSED, UNTRANSPOSED = ["track", "xy", "node", "frame"], ["frame", "node", "xy", "track"]


def recognizes(source: Source) -> bool:
    return {"tracks", "node_names"} <= source.arrays.values.keys()


def read(source: Source) -> Sheet:
    arrays = source.arrays
    poses, points = arrays.values["tracks"], arrays.values["node_names"].astype(str).ravel().tolist()
    names = arrays.values.get("track_names", np.zeros(0)).astype(str).ravel().tolist()
    dims = arrays.dims("tracks") or (TRANSPOSED if arrays.attributes.get("transpose", True) else UNTRANSPOSED)
    if sorted(dims) == sorted(AXES) and poses.ndim == 4 and poses.dtype.kind in "fiu":
        poses = poses.transpose([dims.index(axis) for axis in AXES]).astype(float)
        if poses.shape[2:] == (len(points), 2) and len(names) in (0, poses.shape[1]):
            return of_poses("SLEAP", poses, np.arange(len(poses)), names, points, source.settings.point)
    raise TrackFault("its 'tracks' are not laid out as in SLEAP's Export Analysis HDF5; export it again")
