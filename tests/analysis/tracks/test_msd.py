"""The mean squared displacement, against closed forms."""

import numpy as np
import pandas as pd
import pytest

import flock3d
from tests.helpers import start
from tests.io.tracks.helpers import as_tracks

DT = 0.1
FREE = {
    "engine": "numpy",
    "dt": DT,
    "flock.count": 5,
    "flock.noise": 0,
    "world.boundary": "wrap",
    "world.size": [10, 10, 10],
}
FREE |= {f"{rule}.enabled": False for rule in ("separation", "alignment", "cohesion")}


def straight_lines(dimensions, times=60, animals=20):
    """(T, N, D) at 3 m/s."""
    rng = np.random.default_rng(1)
    directions = rng.normal(size=(animals, dimensions))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return rng.uniform(0, 4, (animals, dimensions)) + 3 * DT * np.arange(times)[:, None, None] * directions


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("period", [None, 4])
def test_ballistic_motion_gives_the_square_of_speed_times_lag(dimensions, period):
    table = as_tracks(straight_lines(dimensions), DT, period).msd()
    assert list(table.lag[:10]) == pytest.approx(DT * np.arange(1, 11))
    assert list(table.msd) == pytest.approx((3 * table.lag) ** 2, rel=1e-5)
    assert list(table.pairs) == pytest.approx(20 * (60 - table.lag / DT))
    assert table.lag.max() == pytest.approx(59 * DT)


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("period", [None, 6])
def test_diffusion_gives_2_d_D_t(dimensions, period):
    steps = np.random.default_rng(2).normal(0, np.sqrt(2 * 0.7 * DT), (100, 300, dimensions))
    table = as_tracks(steps.cumsum(axis=0), DT, period).msd().query("lag <= 3")
    assert list(table.msd) == pytest.approx(2 * dimensions * 0.7 * table.lag, rel=0.06)


@pytest.mark.parametrize("period", [None, 4])
def test_gaps_and_animals_that_come_and_go_change_no_displacement(period):
    positions = straight_lines(3)
    positions[20:35, :10] = np.nan  # long enough to cross the wrapped world unseen
    positions[:25, 10:15] = positions[30:, 15:] = np.nan
    table = as_tracks(positions, DT, period).msd()
    assert list(table.msd) == pytest.approx((3 * table.lag) ** 2, rel=1e-5)
    assert table.pairs[0] == 10 * (19 + 24) + 5 * 34 + 5 * 29
    assert table.lag.max() == pytest.approx(3.4 if period else 5.9, abs=0.25), "only an open world bridges a gap"


def test_a_run_that_is_sampled_unevenly_is_unwrapped_even_when_its_world_grows():
    sim = start(FREE | {"events": [{"time": 1, "set": {"world.size": [14, 14, 14]}}]})
    tracks = sim.record(6, fps=10 / 2.4)  # every two or three steps
    squared_speed = (tracks.to_pandas()[["vx", "vy", "vz"]] ** 2).sum(axis=1).mean()
    table = tracks.msd()
    assert list(table.msd) == pytest.approx(squared_speed * table.lag**2, rel=0.03)
    assert table.msd.max() > 3 * 14**2


@pytest.mark.parametrize("metres_per_sample", [4.5, 9])
def test_tracks_that_are_too_coarse_to_unwrap_are_refused(metres_per_sample):
    scene = flock3d.load_scene("boids", FREE | {"flock.cruise_speed": 9, "flock.variation": 0})
    sim = flock3d.Simulation(scene, positions=[[0, 5, 0]], velocities=[[9, 0, 0]])
    with pytest.raises(flock3d.Flock3DError, match="higher rate"):
        sim.record(1, fps=9 / metres_per_sample).msd()


def test_only_the_chosen_species_counts_and_no_animals_give_no_rows():
    tracks = start(FREE).record(0.2)
    pd.testing.assert_frame_equal(tracks.msd(), tracks.msd(species="all"))
    for empty in (tracks.msd(species="predators"), start(FREE).record(0).msd()):
        assert (len(empty), list(empty)) == (0, ["lag", "msd", "pairs"])


def test_a_child_is_followed_from_its_birth_and_not_from_its_parents_start():
    @flock3d.behavior
    def turnover(bird):
        bird.spawn(bird.random() < 0.1)
        bird.remove(bird.random() < 0.1)

    world = {"boundary": "wrap", "size": [4, 4, 4]}
    scene = flock3d.load_scene("blank", {"engine": "numpy", "dt": DT, "world": world, "behaviors.turnover": {}})
    tracks = flock3d.Simulation(scene, positions=[[0, 2, 0]] * 20, velocities=[[3, 4, 0]] * 20).record(2, fps=10)
    table = tracks.msd()
    assert tracks.to_pandas().id.nunique() > 30
    assert list(table.msd) == pytest.approx((5 * table.lag) ** 2, rel=1e-4)
