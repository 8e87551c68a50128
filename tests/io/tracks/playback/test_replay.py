from dataclasses import astuple

import numpy as np
import pytest

from flock3d import Tracks, measure
from tests.helpers import degrees_between, norm
from tests.io.tracks.conftest import RADIUS, SPEED

VELOCITIES = ["vx", "vy", "vz"]


def names_at(replay, time):
    return [replay.name_of(id) for id in replay.frame_at(time).birds.ids]


def measures_at(replay, time):
    return Tracks(replay.tracks, replay.scene).measures().set_index("t").loc[time]


@pytest.mark.parametrize("without", [[], VELOCITIES])
def test_birds_far_from_the_origin_fly_their_circle_between_the_samples_and_bank_into_it(play, circling, without):
    replay = play(circling.drop(columns=without))
    start = replay.frame_at(0).birds.positions[0].astype(float)
    for time in (1, 1.1, 2.53):
        frame, turn = replay.frame_at(time), time * SPEED / RADIUS
        outward = np.array([np.cos(turn), 0, -np.sin(turn)])
        assert frame.birds.positions[0] - start == pytest.approx(RADIUS * (outward - (1, 0, 0)), abs=0.001)
        assert degrees_between(frame.birds.headings[0], np.cross((0, 1, 0), outward)) < 0.1
        assert degrees_between(frame.birds.ups[0], (0, 9.81, 0) - SPEED**2 / RADIUS * outward) < 0.5
        assert astuple(measure(frame))[:6] == pytest.approx((1, 0, SPEED, 2, 0, 1), abs=0.03)
    assert 0 < start[1] < 30, "near the ground"


def test_with_no_z_the_tracks_are_a_map_above_the_ground(play, circling):
    flat, whole = play(circling.drop(columns=["z", "vz"]), up=None), play(circling, name="whole.csv")
    assert np.array_equal(flat.tracks.positions[::2], whole.tracks.positions[::2])
    assert np.ptp(flat.tracks.positions[1]) == 0 < flat.tracks.positions[1, 0]


def test_birds_come_and_go_and_a_short_gap_is_drawn_but_not_measured(play, circling):
    t, id = circling.t, circling.id
    circling.loc[(id == "A") & (t == 1), "x"] = np.nan
    gone = ((id == "NA") & t.between(1.1, 2.9)) | ((id == "Élodie") & ((t < 0.5) | (t > 3.5)))
    replay = play(circling[~gone].drop(columns=VELOCITIES))
    assert names_at(replay, 0) == names_at(replay, 4) == ["A", "NA"]
    assert names_at(replay, 2) == ["A", "Élodie"]
    assert names_at(replay, 1) == ["A", "NA", "Élodie"]
    others = replay.frame_at(1).birds.positions[1:]
    assert measures_at(replay, 1).nearest_distance == pytest.approx(norm(others[0] - others[1]), rel=1e-4)
    assert norm(replay.tracks.velocities.T) == pytest.approx(SPEED, abs=0.02), "no velocity reaches across a gap"


def test_loggers_with_their_own_clocks_are_measured_together(play):
    rows = "".join(f"{t + late},{id},{10 * (t + late)},{id}\n" for t in range(6) for id, late in ((7, 0), (9, 0.3)))
    replay = play("t,id,x,y\n" + rows)
    assert replay.tracks.sample_times == pytest.approx(range(6))
    assert measures_at(replay, 2).nearest_distance == pytest.approx(2)


def test_loggers_of_two_rates_are_measured_at_the_files_own_times(play):
    rows = "".join(f"{t / 5},{id},{t},{id}\n" for id in (1, 5) for t in range(0, 11, id))
    assert play("t,id,x,y\n" + rows).tracks.sample_times == pytest.approx(np.arange(11) / 5)
