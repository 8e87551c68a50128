"""Files that are damaged, too large, or would run code."""

import pickle
from pathlib import Path

import h5py
import numpy as np
import pytest

from flock3d import Flock3DError, load_tracks
from flock3d.io.tracks import limits
from tests.io.tracks.readers.samples import LONG, idtracker, matlab, matlab_7_3, trex

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_no_file_is_unpickled_and_each_refusal_names_an_export_that_opens():
    class Trap:
        def __reduce__(self):
            return Path("sprung").touch, ()

    np.save("trajectories.npy", np.array({"trajectories": Trap()}))
    Path("t.pickle").write_bytes(pickle.dumps(Trap()))
    with h5py.File("dlc.h5", "w") as file:
        file["df_with_missing/table"] = [1.0]
        file["df_with_missing"].attrs["info"] = np.void(pickle.dumps(Trap()))
    with h5py.File("labels.slp", "w") as file:
        file["frames"] = file["instances"] = [1]
    for name in ("trajectories.npy", "t.pickle", "dlc.h5", "labels.slp"):
        with pytest.raises(Flock3DError, match=r"Export.* CSV"):
            load_tracks(name)
    assert not Path("sprung").exists()


def test_an_hdf5_file_cannot_pull_in_another_or_unpack_without_end():
    idtracker()
    with h5py.File("link.h5", "w") as file:
        file["trajectories"] = h5py.ExternalLink("session/trajectories/trajectories.h5", "trajectories")
    with h5py.File("huge.h5", "w") as file:
        file.create_dataset("trajectories", (10**9, 9, 2), "f4", chunks=True)
    for name, cause in (("link.h5", "no columns"), ("huge.h5", "limit")):
        with pytest.raises(Flock3DError, match=cause):
            load_tracks(name)


@pytest.mark.parametrize("write", [idtracker, lambda: matlab({"m": LONG.to_numpy()}), matlab_7_3, lambda: trex()[0]])
def test_a_file_that_is_cut_short_is_refused_by_name(write):
    path = Path(write())
    path = next(path.rglob("*.h5")) if path.is_dir() else path
    whole = path.read_bytes()
    for length in (0, 10, 200, len(whole) // 2):
        path.write_bytes(whole[:length])
        with pytest.raises(Flock3DError, match=path.name):
            load_tracks(path)


def test_an_npz_never_runs_the_code_in_it(play, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    np.savez(tmp_path / "trap.npz", t=np.array([Trap()]), id=[1], x=[1], y=[1])
    for content in ((tmp_path / "trap.npz").read_bytes(), b"junk", b""):
        with pytest.raises(Flock3DError, match="not an NPZ of plain arrays"):
            play(content, name="tracks.npz")
    assert not (tmp_path / "sprung").exists()


def test_too_many_rows_are_refused(play, circling, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    with pytest.raises(Flock3DError, match="limit of 50 rows"):
        play(circling)
