"""The scene that is fitted to tracks that have none."""

import numpy as np
import pandas as pd

import flock3d


def test_birds_too_far_apart_to_be_seen_at_life_size_get_the_plain_stage(play, circling):
    apart = play(circling.assign(z=50 * circling.z), name="apart.csv")
    assert [each.scene.look.stage for each in (play(circling), apart)] == ["meadow", "plain"]


def test_fish_in_a_tank_get_distances_markers_and_a_camera_of_their_own_scale():
    turn = np.arange(200)[:, None] / 40 + np.arange(5) * 0.5
    table = pd.DataFrame({"t": np.arange(200).repeat(5) / 25, "id": list(range(5)) * 200})
    tracks = flock3d.load_tracks(table.assign(x_cm=10 * np.cos(turn).ravel(), y_cm=10 * np.sin(turn).ravel()))
    for each in (tracks, flock3d.load_tracks(tracks.to_pandas())):
        assert tuple(each.measures().mean()[["collisions", "group_count"]]) == (0, 1)
    assert (tracks._scene.look.stage, tracks._scene.camera.pitch, max(tracks._scene.world.size) < 0.3) == (
        "plain",
        90,
        True,
    )
