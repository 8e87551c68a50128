"""The aerodynamic flight model, against figures worked out by hand for a starling at 11 m/s.

The force for a coefficient of 1 is 1.225 / 2 * 11² * 0.024 / 0.08 = 22.23 m/s², and the drag with a lift L is
0.045 * 22.23 + L² / (22.23 * π * 6 * 0.9) = 1.0005 + L² / 377.2.
"""

import numpy as np
import pytest

import flock3d
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, fly, frames, norm, perched, start, tracks

G = 9.81
FLIGHT = {"flight": "aerodynamic", "realism": 0, "min_speed": 1, "cruise_speed": 11, "max_speed": 60}


@pytest.fixture
def starling():
    @flock3d.behavior
    def pilot(bird, left: float = 0.0, rise: float = 0.0, forward: float = 0.0, holds: float = 0.0):
        rise, forward = rise - holds * bird.velocity.y, forward + holds * (11 - bird.speed)
        to_left = flock3d.vec(bird.heading.z, 0, -bird.heading.x)
        return left * to_left + rise * np.cross(bird.heading, to_left) + forward * bird.heading

    def starling(velocity=(0, 0, 11), body=None, **asks):
        changes = CALM | ROOMY | NO_RULES | {"flock": FLIGHT, "aerodynamics": body or {}, "behaviors.pilot": asks}
        return start(changes, positions=[MIDAIR], velocities=[velocity])

    return starling


def bank(frame):
    return degrees_between(frame.birds.ups[0], (0, 1, 0))


def test_left_alone_it_flies_straight_and_level(starling):
    assert fly(starling(), 5).birds.positions[0] == pytest.approx(MIDAIR + np.array([0, 0, 55]), abs=0.01)


@pytest.mark.parametrize("direct_share", [0, 0.9])
def test_a_level_turn_at_45_degrees_has_a_radius_of_speed_squared_over_g(starling, direct_share):
    sim = starling(body={"direct_share": direct_share}, left=G, rise=G * (2**0.5 - 1), holds=3)
    fly(sim, 4)  # to make up for what it gained while it rolled in
    path = tracks(sim, 2 * np.pi * 11 / G)[:, 0]
    assert np.ptp(path[:, 0]) / 2 == pytest.approx(11**2 / G, rel=0.02)
    assert path[:, 0].mean() > 10, "to the left"
    assert np.ptp(path[:, 1]) < 0.1
    assert bank(sim.frame) == pytest.approx(45, abs=1)


def test_a_bird_that_banks_and_pulls_no_harder_sinks(starling):
    sim = starling(left=G)
    before = fly(sim, 0.5)
    after = fly(sim, 1 / 60)
    sinking = (before.birds.velocities[0, 1] - after.birds.velocities[0, 1]) * 60
    assert sinking == pytest.approx(G * (1 - np.cos(np.radians(bank(after)))), rel=0.05)
    assert sinking > 1.5


def test_with_no_power_it_glides_at_the_angle_of_drag_over_lift(starling):
    """Solving 9.81 sin a = 1.0005 + (9.81 cos a)² / 377.2 gives 7.33°, a glide ratio of 7.8."""
    velocity = 11 * np.array([0, -np.sin(np.radians(7.33)), np.cos(np.radians(7.33))])
    birds = fly(starling(velocity, {"max_power": 0}), 10).birds
    assert birds.velocities[0] == pytest.approx(velocity, abs=0.02)
    assert birds.efforts[0] < 0.01


def test_with_no_power_level_flight_slows_by_its_drag(starling):
    assert 11 - norm(fly(starling(body={"max_power": 0}), 0.1).birds.velocities[0]) == pytest.approx(0.1256, rel=0.02)


@pytest.mark.parametrize("degrees", [-30, 20])
def test_a_dive_gains_speed_and_a_climb_loses_it(starling, degrees):
    rise = np.sin(np.radians(degrees))
    sim = starling(11 * np.array([0, rise, (1 - rise**2) ** 0.5]))
    assert norm(fly(sim, 0.5).birds.velocities[0]) == pytest.approx(11 - 0.5 * G * rise, abs=0.02)


def test_too_slow_for_its_wings_it_falls(starling):
    """Five times the mass leaves a lift of 1.6 * 22.23 / 5 = 7.11 m/s²."""
    assert fly(starling(body={"mass": 0.4}), 1 / 60).birds.velocities[0, 1] * 60 == pytest.approx(7.11 - G, rel=0.01)


def test_asked_to_brake_it_keeps_15_percent_above_its_stall_speed_and_stays_up(starling):
    """A lift of 9.81 m/s² at a coefficient of 1.6 takes 11 * √(9.81 / (1.6 * 22.23)) = 5.78 m/s."""
    birds = fly(starling(forward=-8), 5).birds
    assert norm(birds.velocities[0]) == pytest.approx(1.15 * 5.78, rel=0.01)
    assert birds.positions[0, 1] == pytest.approx(MIDAIR[1], abs=0.01)


def test_a_flock_tuned_for_kinematic_flight_stays_off_the_floor():
    sim = start({"flock.count": 150, "flock.flight": "aerodynamic", "dt": 1 / 30})
    assert max((frame.birds.positions[:, 1] < 0.5).mean() for frame in frames(sim, 30, every=30)) < 0.05


def test_wings_that_cannot_carry_the_bird_at_any_allowed_speed_get_one_warning(starling, caplog):
    """Five times the mass stalls at 5.78 * √5 = 12.9 m/s."""
    sim = starling(body={"mass": 0.4})
    sim.set("flock.max_speed", 13)
    assert "will sink" not in caplog.text
    sim.set("flock.max_speed", 12.8)
    sim.set("aerodynamics.mass", 0.5)
    assert caplog.text.count("'flock' will sink") == 1


def test_flapping_follows_the_power_needed(starling):
    """The level turn needs 1.0005 + 2 * 9.81² / 377.2 = 1.511 m/s² of thrust, against 1.256."""
    level, turning, braking = (
        fly(starling(**asks), 2.5).birds.efforts[0]
        for asks in ({}, {"left": G, "rise": 0.414 * G, "holds": 3}, {"forward": -1.5})
    )
    assert (turning / level) ** 2 == pytest.approx(1.511 / 1.256, rel=0.05)
    assert braking < 0.01


def test_it_rolls_no_faster_than_its_limit_and_the_wings_grant_their_share_meanwhile(starling):
    for share in (0, 0.5):
        frame = fly(starling(body={"max_roll_rate": 60, "direct_share": share}, left=10), 0.1)
        assert bank(frame) == pytest.approx(6, abs=0.1)
        from_bank = G * np.radians(3.5)  # on average over the six steps
        assert frame.birds.velocities[0, 0] == pytest.approx(0.1 * (from_bank + share * (10 - from_bank)), rel=0.03)


def test_the_wind_carries_it_and_it_faces_the_way_that_it_flies_through_the_air(starling):
    birds = fly(starling(body={"wind": [4, 0, 0]}), 2).birds
    assert birds.positions[0] - MIDAIR == pytest.approx([8, 0, 22], abs=0.02)
    assert birds.headings[0] == pytest.approx([0, 0, 1], abs=1e-3)


def test_in_a_head_wind_it_keeps_its_cruise_speed_through_the_air(starling):
    sim = starling(body={"wind": [0, 0, -4]})
    sim.set("flock.realism", 1)
    assert fly(sim, 8).birds.velocities[0] == pytest.approx([0, 0, 7], abs=0.05)


def test_such_birds_keep_off_the_walls_and_land_too():
    sim = start({"flock.count": 40, "flock.flight": "aerodynamic", "perching.stop_mode": True, "dt": 1 / 30}, "meadow")
    assert max(perched(frame).mean() for frame in frames(sim, 20, every=30)) > 0.5
