import numpy as np
import pytest

from scripts.validation.waves import roll_times, wave_speed
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, fly, remembered, staged, start, tracks

WAVES = {"waves.enabled": True, "perception": {"neighbors": "nearest", "nearest": 2}}


def scared_file(spacing=1.0, changes=None):
    """Twenty birds in single file, and a scare on the first."""
    scare = {"active": True, "position": MIDAIR, "radius": 0.01}
    sim = start(
        CALM | ROOMY | NO_RULES | WAVES | {"scare": scare} | (changes or {}),
        positions=MIDAIR - np.outer(np.arange(20), [0, 0, spacing]),
        velocities=[[0, 0, 8]] * 20,
    )
    sim.step()
    sim.set("scare.active", False)
    return sim


@pytest.mark.parametrize(
    ("spacing", "delay", "dt", "flight"),
    [
        (1, 0.1, 1 / 60, "aerodynamic"),
        (2, 0.1, 1 / 60, "aerodynamic"),
        (1, 0.2, 1 / 60, "kinematic"),
        (1, 0.1, 1 / 15, "aerodynamic"),
    ],
)
def test_a_wave_moves_one_neighbour_in_each_reaction_time(spacing, delay, dt, flight):
    times = roll_times(scared_file(spacing, {"perception.delay": delay, "dt": dt, "flock.flight": flight}), 5)
    assert spacing / np.polyfit(np.arange(2, 18), times[2:18], 1)[0] == pytest.approx(spacing / delay, rel=0.04)


def test_each_bird_rolls_once_and_all_the_same_way_and_then_levels():
    ups = tracks(scared_file(changes={"flock.flight": "aerodynamic"}), 4, "ups")[:, 1:]
    rolled = degrees_between(ups, (0, 1, 0)) > 50
    assert (np.abs(np.diff(rolled.astype(int), axis=0)).sum(axis=0) == 2).all()
    assert len(set(np.sign(ups[rolled][:, 0]))) == 1


def test_a_bird_rolls_on_spread_wings():
    efforts = tracks(scared_file(changes={"flock.flight": "aerodynamic"}), 0.7, "efforts")[:, 5]
    assert efforts[0] > 0.4
    assert efforts[-1] < 0.1


def test_a_hunter_close_by_sets_it_off_but_only_if_waves_are_on():
    def bank(enabled, distance):
        sim = staged([[0, 0, 0]], [[0, 0, -distance]], {"waves.enabled": enabled, "predators.flee_weight": 0})
        return degrees_between(fly(sim, 0.2).birds.ups[0], (0, 1, 0))

    assert bank(True, 5) > 40
    assert bank(True, 50) < 1
    assert bank(False, 5) < 1


def test_in_the_murmuration_it_crosses_the_flock_as_fast_as_in_wild_ones():
    speed, reached = wave_speed({"seed": 11, "flock.count": 2000})
    assert 10 < speed < 17
    assert reached > 0.9


def test_once_the_falcon_has_gone_the_waves_die_out():
    sim = start({"flock.count": 15_000}, "murmuration")
    fly(sim, 15.5)
    sim.set("predators.count", 0)
    fly(sim, 11)
    assert 12 < remembered(sim, "rolled_at").max() < 24
