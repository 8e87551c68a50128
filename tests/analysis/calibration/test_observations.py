"""What is measured of a recording, against closed forms."""

import math

import numpy as np
import pytest

import flock3d
from flock3d.analysis.calibration.recording import split_recording
from flock3d.analysis.calibration.statistics import STATISTICS, loss, reach, summarize
from flock3d.analysis.calibration.trials import Trial, Trials
from tests.analysis.calibration.helpers import circling

TURN_RATE = math.degrees(8 / 20)


def split(table, **options):
    return split_recording(flock3d.load_tracks(table, **options)._dataset())


@pytest.mark.parametrize("rate", [5, 60])
def test_a_circling_row_has_its_speed_turn_rate_and_spacing_at_any_frame_rate(rate):
    recording = split(circling(rate=rate))
    chord = 2 * 20 * math.sin(8 / 20 * 0.2 / 2)
    expected = {"polarization": 1, "spacing": 2, "speed": chord / 0.2, "turn_rate": TURN_RATE, "group_radius": 3}
    expected |= {"neighbor_alignment": 1, "spacing_spread": 0, "speed_spread": 0, "angular_momentum": 0}
    summary = summarize(recording.held_out)
    assert (recording.lag, recording.is_noisy) == (pytest.approx(0.2), False)
    assert {name: summary[name] for name in expected} == pytest.approx(expected, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize(("heading", "share"), [((1, 0), 1), ((0, 1), 0)])
def test_a_file_has_its_neighbours_in_line_and_a_rank_has_none(heading, share):
    table = circling(speed=0.0)
    table[["x", "y"]] += np.outer(table["t"], heading)
    assert summarize(split(table).held_out)["neighbors_in_line"] == share


def test_tracking_noise_lengthens_the_lag_and_is_not_taken_for_turning():
    recording = split(circling(seconds=30, rate=30, noise=0.05))
    assert recording.lag > 0.4
    assert summarize(recording.held_out)["turn_rate"] == pytest.approx(TURN_RATE, rel=0.05)
    assert split(circling(radius=1e4, noise=0.05)).is_noisy


def test_gaps_and_standing_animals_add_no_turns():
    table = circling(rate=30)
    is_standing = table["id"] == 0
    table.loc[is_standing, ["x", "y"]] = 1e-4 * np.random.default_rng(1).standard_normal((is_standing.sum(), 2))
    turn_rates = split(table.sample(frac=0.8, random_state=1)).held_out.turn_rate
    assert turn_rates[np.isfinite(turn_rates)] == pytest.approx(TURN_RATE, rel=1e-4)


def test_a_run_and_its_tracks_are_observed_alike_even_across_a_seam():
    changes = {"flock.count": 8, "world.boundary": "wrap", "world.size": [12, 12, 12], "dt": 0.05}
    scene = flock3d.load_scene("boids", changes)
    recording = split_recording(flock3d.Simulation(scene).record(10, fps=20)._dataset())
    recorded = recording.held_out
    simulated = Trials(scene, {}, lag=recording.lag, timescale=0.0).simulate(Trial({}, scene.seed))
    rows, recorded_rows = np.nonzero((simulated.position[:, None] == recorded.position).all(axis=2))
    assert len(rows) > 50
    assert np.nanmax(simulated.speed) <= scene.flock.max_speed
    for name in ("speed", "turn_rate", "spacing", "polarization", "neighbor"):
        assert getattr(simulated, name)[rows] == pytest.approx(getattr(recorded, name)[recorded_rows], abs=1e-3)


@pytest.mark.parametrize("name", STATISTICS)
def test_a_residual_is_one_at_either_edge_of_the_tolerance(name):
    statistic = STATISTICS[name]
    for sign in (-1, 1):
        step = sign * statistic.tolerance * (0.5 if statistic.is_relative else 1)
        assert statistic.residual(0.5, 0.5 + step) == pytest.approx(sign)
        assert statistic.matches(0.5, 0.5 + 0.99 * step)
        assert not statistic.matches(0.5, 0.5 + 1.01 * step)


def test_a_likeness_costs_nothing_unless_it_leaves_its_arena():
    seen = split(circling(seconds=40, gap=0.1)).held_out
    assert reach(seen) == pytest.approx(20, abs=0.5)
    assert loss(summarize(seen), 25, seen) == 0
    assert loss(summarize(seen), reach(seen) / math.e, seen) == pytest.approx(4)
