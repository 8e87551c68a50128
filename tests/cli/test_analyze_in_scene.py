"""Tracks are measured in the world that they were made in."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flock3d import Flock3DError, load_tracks
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SHRINKING = """
engine = "numpy"
dt = 0.05
flock.count = 12
world = {size = [12, 12, 12], boundary = "wrap"}
events = [
    {time = 0.3, over = 0.4, set = {"world.size" = [6, 6, 6]}},
    {time = 0.5, set = {"measures.linking_distance" = 1.5}},
    {time = 0.9, set = {"world.boundary" = "open"}},
]
"""


def test_a_wrapped_world_wraps_velocities_and_pair_distances_too(flock3d):
    rows = "".join(f"{n / 2},{id},{(8.5 + id + n / 2) % 10},5\n" for n in range(5) for id in (0, 1))
    Path("w.csv").write_text("t,id,x,y\n" + rows)
    flock3d("analyze w.csv --set world.boundary=wrap --set world.size=10,10,10 -o m.csv")
    for measures in (pd.read_csv("m.csv"), load_tracks("w.csv", wrap=(10, 10, 10)).measures()):
        assert measures[["mean_speed", "nearest_distance"]].to_numpy() == pytest.approx(1)
    assert "world.size" in flock3d("analyze w.csv --set world.boundary=wrap", status=2)

    ring = pd.DataFrame([(t, id, 2 * id, t * id) for t in (0, 1e-3) for id in range(5)], columns=["t", "id", "x", "y"])
    assert load_tracks(ring, wrap=(10, 10, 10)).correlation().distance.max() == pytest.approx(4, abs=0.01)


def test_each_time_is_measured_in_the_world_as_it_then_was(flock3d):
    Path("s.toml").write_text(SHRINKING)
    flock3d("run s.toml --start 0.4 --seconds 0.7 --fps 20 -o t.csv --metrics run.csv")
    sim = start(scene="s.toml")
    sim.step(8)
    flown = pd.read_csv("run.csv").iloc[:, :7]
    for tracks in (load_tracks("t.csv"), sim.record(0.7, fps=20)):
        pd.testing.assert_frame_equal(tracks.measures(), flown, check_dtype=False, atol=1e-4)

    flock3d("analyze t.csv --set measures.linking_distance=100 -o one.csv")
    assert set(pd.read_csv("one.csv").group_count) == {1}, "what the user sets holds throughout"


def test_own_tracks_that_cross_a_seam_need_their_world(flock3d):
    changes = {"engine": "numpy", "dt": 0.05, "flock.count": 3, "world": {"boundary": "wrap", "size": [4, 4, 4]}}
    recorded = start(changes).record(1, fps=20)
    recorded.to_pandas().to_csv("own.csv", index=False)
    with pytest.raises(Flock3DError, match=r"own\.csv\.toml.*world\.boundary=wrap"):
        load_tracks("own.csv")
    pd.testing.assert_frame_equal(load_tracks("own.csv", wrap=(4, 4, 4)).measures(), recorded.measures(), atol=1e-5)


def test_options_in_the_table_tracks_apply_before_the_file_is_read(flock3d):
    Path("d.csv").write_text("t,x,y\n01/02/2024 23:59:59,0,0\n02/02/2024 00:00:01,2,0")
    assert "over 2 s" in flock3d("analyze d.csv --set tracks.dates=dmy")
    flock3d("run d.csv --set tracks.dates=dmy --seconds 0.1 --alone -o d.glb")


def test_a_migration_is_measured_as_truly_at_its_ends_as_in_its_middle():
    """Two fly east along the equator, 6,000 km in all. One is 11 m to the north and 5 m higher."""
    steps = np.arange(5401)
    fixes = pd.DataFrame({"t": 100 * steps, "lon": steps / 100})
    tracks = load_tracks(pd.concat(fixes.assign(id=id, lat=id / 1e4, altitude=5 * id) for id in (0, 1)))
    seen = tracks.neighbors().query("id == 0")[["ahead", "left", "above"]].to_numpy()
    assert np.abs(seen - (0, 11.057, 5)).max() < 0.01
    assert tracks.measures().mean_speed.to_numpy() == pytest.approx(11.132, rel=1e-4)
