"""SLEAP's exports for analysis, in pixels."""

from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.tracks.limits import TrackFault
from flock3d.tracks.readers import hdf5
from flock3d.tracks.sheet import Sheet, of_poses


def read(arrays: dict[str, Any], point: str) -> Sheet:
    poses, points = hdf5.values(arrays["tracks"]), hdf5.values(arrays["node_names"]).astype(str).ravel().tolist()
    names = hdf5.values(arrays["track_names"]).astype(str).ravel().tolist() if "track_names" in arrays else []
    if poses.ndim == 4 and poses.shape[1:3] == (2, len(points)):  # tracks, x and y, points, frames
        poses = poses.transpose(3, 0, 2, 1)
    if poses.shape[2:] != (len(points), 2) or poses.dtype.kind not in "fiu":
        raise TrackFault("its 'tracks' are not laid out as in SLEAP's Export Analysis HDF5")
    return of_poses("SLEAP", poses.astype(float), np.arange(len(poses)), names, points, point)


def in_its_terms(sheet: Sheet) -> Sheet:
    """Its CSV is a table with a row for each animal and frame. Any other sheet is left as it is."""
    is_its_own = {"frame_idx", "instance.score"} <= set(sheet.titles)
    return replace(sheet, format="SLEAP", in_pixels=True, from_video=True) if is_its_own else sheet
