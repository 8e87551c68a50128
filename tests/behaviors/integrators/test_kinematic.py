import numpy as np
import pytest

from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, fly, norm, start, tracks


def lone_bird(velocity, realism, changes=None):
    settings = CALM | NO_RULES | ROOMY | {"flock.realism": realism} | (changes or {})
    return start(settings, positions=[MIDAIR], velocities=[velocity])


@pytest.mark.parametrize(("rise", "change"), [(4.8, -1), (-4.8, 1)])
def test_climbing_costs_speed_and_diving_gains_it(rise, change):
    real, weightless = (norm(fly(lone_bird([0, rise, 6.4], realism), 0.7).birds.velocities)[0] for realism in (1, 0))
    assert weightless == pytest.approx(8, abs=1e-3)
    assert change * (real - 8) > 0.8


@pytest.mark.parametrize("speed", [5, 12])
def test_a_bird_relaxes_to_its_cruise_speed(speed):
    real, weightless = (norm(fly(lone_bird([0, 0, speed], realism), 4).birds.velocities)[0] for realism in (1, 0))
    assert real == pytest.approx(8, abs=0.1)
    assert weightless == pytest.approx(speed, abs=1e-3)


def test_a_bird_drawn_straight_up_keeps_to_its_pitch_limit():
    def steepest(realism):
        changes = {"goal.weight": 6, "goal.position": [0, 1900, 0], "flock.max_pitch": 35}
        return 90 - degrees_between(tracks(lone_bird([0, 0, 8], realism, changes), 4, "velocities"), [0, 1, 0]).min()

    assert 20 < steepest(1) <= 35
    assert steepest(1) + 15 < steepest(0.5) < 80 < steepest(0)


def test_a_bird_sinks_a_little_in_a_steep_bank():
    def drop(realism):
        circling = {"goal.weight": 4, "goal.position": MIDAIR + np.array([6, 0, 0])}
        return MIDAIR[1] - fly(lone_bird([0, 0, 8], realism, circling), 1.5).birds.positions[0, 1]

    assert 0.05 < drop(1) < 1
    assert drop(0) == pytest.approx(0, abs=1e-3)
