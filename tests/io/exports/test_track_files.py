"""Tracks as CSV and NPZ, read back and compared with the simulation."""

import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flock3d import load_scene
from flock3d.core.sidecars import sidecar_text
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from flock3d.sim.simulation import Simulation
from tests.helpers import fly
from tests.io.exports.helpers import LONG_NAME, SPECIES_COMING_AND_GOING

pytestmark = pytest.mark.usefixtures("in_empty_folder")
STORY = """
flock.count = 4
predators.count = 1
events = [{time = 0.5, set = {"flock.count" = 2}}, {time = 1, set = {"flock.count" = 3}}]
"""


def test_csv_and_npz_hold_the_same_tracks_with_true_ids_and_the_scene_that_made_them(flock3d):
    Path("story.toml").write_text(STORY)
    for name in ("t.csv", "t.npz"):
        flock3d(f"run story.toml --start 0.25 --seconds 1 --fps 4 -o {name}")
    table, arrays = pd.read_csv("t.csv"), dict(np.load("t.npz"))
    assert table.groupby("t").id.apply(list).tolist() == [
        [0, 1, 2, 3, 4],
        [0, 1, 4],
        [0, 1, 4],
        [0, 1, 5, 4],
        [0, 1, 5, 4],
    ]
    for column in table:
        assert np.array_equal(table[column].to_numpy().astype(arrays[column].dtype), arrays[column])
    assert sidecar_text(str(arrays["scene"]), Path("t.csv")) == Path("t.csv.toml").read_text()
    birds = fly(Simulation(load_scene("t.csv.toml")), 1.25).birds
    assert np.array_equal(np.column_stack([arrays[axis][-4:-1] for axis in "xyz"]), birds.positions)


@pytest.mark.parametrize("name", ["t.csv", "t.npz"])
def test_memory_does_not_grow_with_the_length_of_a_run(flock3d, name):
    def peak(seconds):
        tracemalloc.start()
        flock3d(f"run control --birds 200 --set dt=0.2 --seconds {seconds} -o {name}")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(16) < 1.2 * peak(4) + 300_000


@pytest.mark.parametrize("tracks", ["tracks.csv", "tracks.npz"])
def test_tracks_play_each_species_while_it_was_there_and_as_it_looked(flock3d, tracks):
    Path("mine.toml").write_text(SPECIES_COMING_AND_GOING, "utf-8")
    flock3d(f"run mine.toml --seconds 0.4 --fps 5 -o {tracks}")
    replay = Replay(open_scene(tracks))
    counts = [
        [len(replay.frame_at(time).species[name]) for name in (LONG_NAME, "椋鳥", "late")] for time in (0, 0.2, 0.4)
    ]
    assert counts == [[3, 2, 0], [3, 2, 1], [3, 0, 1]]
    assert (replay.scene.get("species.late.model.path"), replay.scene.events) == ("falcon", ())

    flock3d(f"analyze {tracks} --set measures.species=late -o late.csv")
    assert pd.read_csv("late.csv").group_count.tolist() == pytest.approx([float("nan"), 1, 1], nan_ok=True)
