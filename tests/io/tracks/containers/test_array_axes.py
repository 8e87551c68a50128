"""Which axis of an array counts frames, and which animals."""

import h5py
import numpy as np
import pytest
import scipy.io

from flock3d import Flock3DError, load_tracks
from tests.io.tracks.helpers import summary

pytestmark = pytest.mark.usefixtures("in_empty_folder")
TIMES = np.arange(10) / 10
X, Y = 10 * TIMES[:, None] + np.zeros(40), np.zeros((10, 1)) + np.arange(40)  # 40 birds abreast, at 10 m/s
BLOCK = np.stack([X, Y], axis=2)


@pytest.mark.parametrize(
    "arrays",
    [
        {"t": TIMES, "x": X, "y": Y},
        {"t": TIMES, "x": X.T, "y": Y.T},
        {"t": X.T / 10, "x": X.T, "y": Y.T},
        {"id": np.arange(40), "x": X, "y": Y, "fps": 10},
        {"time": TIMES, "positions": BLOCK, "velocities": 0 * BLOCK},
        {"time": TIMES, "positions": BLOCK.swapaxes(0, 1)},
        {"positions": BLOCK, "frame_rate": 10},
    ],
)
def test_times_or_ids_tell_an_arrays_axes(arrays):
    scipy.io.savemat("m.mat", arrays)
    assert summary(load_tracks("m.mat")) == (40, 10)


def test_dims_tell_an_arrays_axes():
    with h5py.File("a.h5", "w") as file:
        file["position"] = BLOCK.T
        file["position"].attrs["dims"] = ["space", "individuals", "time"]
    assert summary(load_tracks("a.h5")) == (40, 1)


@pytest.mark.parametrize(
    ("arrays", "advice", "options"),
    [
        ({"x": X, "y": Y}, "tracks.rows=frames or animals", {"rows": "frames"}),
        ({"x": X.T, "y": Y.T}, "tracks.rows=frames or animals", {"rows": "animals"}),
        ({"before": 2 * BLOCK[:5], "after": BLOCK}, "tracks.array=before", {"array": "after"}),
    ],
)
def test_arrays_that_nothing_settles_are_asked_about(arrays, advice, options):
    np.savez("a.npz", **arrays)
    with pytest.raises(Flock3DError, match=advice):
        load_tracks("a.npz")
    assert summary(load_tracks("a.npz", **options)) == (40, 1)
