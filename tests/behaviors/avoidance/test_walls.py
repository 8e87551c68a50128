import itertools

import numpy as np

from tests.helpers import CALM, NO_RULES, corrections, degrees_between, fly, frames, norm, start, tracks

HALF = np.array([28, 13, 28])
MIDDLE = HALF * (0, 1, 0)


def gaps(positions):
    return (HALF - np.abs(positions - MIDDLE)).min(axis=-1)


def test_birds_at_top_speed_curve_away_from_every_face_edge_and_corner():
    ways = np.array([way for way in itertools.product((-1, 0, 1), repeat=3) if any(way)]) * HALF
    changes = CALM | NO_RULES | {"flock.cruise_speed": 13}
    sim = start(changes, positions=np.tile(MIDDLE, (26, 1)), velocities=13 * ways / norm(ways)[:, None])
    positions = tracks(sim, 8)
    moves = np.diff(positions, axis=0)
    assert corrections(sim) == 0
    assert gaps(positions).min() > 0.4
    assert degrees_between(moves[:-1], moves[1:]).max() < 5.01, "a bounce"
    assert norm(positions[120:] - positions[:-120]).min() > 4, "dithering"


def test_birds_started_outside_fly_on_inside():
    outside = np.random.default_rng(1).normal(size=(60, 3)) * 500
    sim = start(positions=outside, velocities=outside / 50)
    assert gaps(sim.frame.birds.positions).min() >= 0
    assert gaps(fly(sim, 3).birds.positions).min() > 0.3


def test_no_bird_sticks_to_the_walls_of_a_box_shrunk_around_it():
    sim = start({"flock.count": 100, "world.size": [200, 100, 200]})
    sim.set("world.size", 2 * HALF)
    assert gaps(sim.frame.birds.positions).min() >= 0
    assert gaps(fly(sim, 3).birds.positions).min() > 0.3


def test_birds_curve_round_a_trunk_met_head_on():
    offsets = np.array([-0.5, -0.1, 0, 0.1, 0.5])
    positions = np.column_stack([offsets, np.full(5, 4), np.full(5, -16)])
    sim = start(CALM | NO_RULES | {"trees": [{"height": 24}]}, positions=positions, velocities=[[0, 0, 8]] * 5)
    closest = min(frame.world.solids.clearance(frame.birds.positions.T).min() for frame in frames(sim, 3))
    assert closest > 0.3
    assert (sim.frame.birds.positions[:, 2] > 3).all()
