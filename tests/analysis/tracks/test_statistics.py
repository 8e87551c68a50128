"""Figures that someone would publish."""

import numpy as np
import pandas as pd
import pytest

import flock3d
from flock3d.analysis import snapshots
from tests.helpers import frames, start
from tests.io.tracks.helpers import load_rows

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_an_undefined_value_is_no_part_of_a_mean():
    measures = load_rows("t,id,x,y / 0,a,0,0 / 1,a,10,0 / 2,a,20,0 / 3,a,30,0 / 2,b,20,2 / 3,b,30,2").measures()
    assert (measures.nearest_distance.mean(), list(measures.polarization.isna())) == (2, [True, True, False, False])


def test_only_those_that_move_have_a_heading():
    rows = " / ".join(f"{t},{id},{t * (id < 2)},{id}" for t in range(3) for id in range(4))
    assert tuple(load_rows(f"t,id,x,y / {rows}").measures().mean()[["polarization", "mean_speed"]]) == (1, 0.5)


@pytest.mark.parametrize("boundary", ["walls", "wrap"])
def test_many_moments_at_once_measure_as_each_does_alone(boundary, monkeypatch):
    monkeypatch.setattr(snapshots, "CHUNK_ROWS", 400)
    changes = {"flock.count": 90, "world.boundary": boundary, "start.size": [56, 26, 56]}
    changes |= {"measures": {"collision_distance": 3, "linking_distance": 11, "shape": True}}
    together = start(changes).record(3, fps=4).measures()
    alone = pd.DataFrame(vars(flock3d.measure(frame)) for frame in frames(start(changes), 3, every=15))
    pd.testing.assert_frame_equal(together.drop(columns="t"), alone[together.columns[1:]], check_dtype=False, atol=1e-4)
    assert together.collisions.nunique() > 2 < together.group_count.nunique()


@pytest.fixture
def weaving():
    """Three fly along x, z up. Each turns 0.25 s after the one before, 2 m behind it, 1 m left and 0.5 m up."""
    t, tables = np.arange(300) / 10, []
    for rank, name in enumerate("abc"):
        late = t - 0.25 * rank
        place = {"x": 10 * t - 2 * rank, "y": rank + 0.1 * np.sin(late), "altitude": 20 + 0.5 * rank}
        tables.append(pd.DataFrame({"t": t, "id": name, **place}))
    return flock3d.load_tracks(pd.concat(tables))


def test_who_leads_whom_is_found_between_the_samples(weaving):
    pairs = weaving.leaders()
    assert list(pairs.leader + pairs.follower) == ["ab", "ac", "bc"]
    assert list(pairs.delay) == pytest.approx([0.25, 0.5, 0.25], abs=0.03)
    assert list(weaving.individuals().lead) == pytest.approx([0.375, 0, -0.375], abs=0.03)


def test_places_are_in_the_axes_of_the_heading(weaving):
    assert tuple(weaving.individuals().loc["c", ["ahead", "left", "above", "speed"]]) == pytest.approx(
        (-2, 1, 0.5, 10), abs=0.01
    )
    seen = weaving.neighbors().query("id == 'a'")
    assert set(seen.neighbor) == {"b"}
    assert tuple(seen[["ahead", "left", "above"]].mean()) == pytest.approx((-2, 1, 0.5), abs=0.01)


def test_the_correlation_is_that_of_the_swerves_at_each_distance():
    """Two pairs, 100 m apart, drift opposite ways."""
    rows = [f"{t},{id},{100 * (id > 1) + id % 2},{t * (11 if id > 1 else 9)}" for t in (0, 0.01) for id in range(4)]
    table = load_rows("t,id,x,y / " + " / ".join(rows)).correlation()
    assert (table.distance[0], table.correlation[0], table.pairs.sum()) == pytest.approx((1, 1, 12))
    assert list(table.correlation[1:]) == pytest.approx([-1] * (len(table) - 1))
