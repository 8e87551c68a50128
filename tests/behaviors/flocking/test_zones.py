import numpy as np
import pytest

import flock3d
from tests.helpers import CALM, ENGINES, MIDAIR, ROOMY, degrees_between, fly, start, tracks

AHEAD, LEFT = [0, 0, 3], [3, 0, 0]


def heading_after_a_step(others, velocities, changes=None):
    """Of a bird that flies along +z and can turn as far as it likes."""
    settings = CALM | ROOMY | {"flock.max_turn_rate": 680, "flock.max_acceleration": 1000, "alignment.radius": 4}
    sim = start(settings | (changes or {}), "torus", MIDAIR + np.array([[0, 0, 0], *others]), [AHEAD, *velocities])
    sim.step()
    return sim.frame.birds.velocities[0]


@ENGINES
@pytest.mark.parametrize(
    ("others", "velocities", "wanted"),
    [
        ([[20, 0, 0]], [LEFT], (0, 0, 1)),
        ([[0, 2, 0]], [LEFT], (1, 0, 1)),
        ([[0, 3, 4], [12, 0, 5]], [LEFT] * 2, (12 / 13, 3 / 5, 4 / 5 + 5 / 13)),
        ([[0, 2, 0], [0, 6, 8]], [LEFT] * 2, (0.5**0.5, 0.6, 0.5**0.5 + 0.8)),
        ([[0.25, 0, -0.5], [0, 0, -0.75], [0, 2, 0], [0, 6, 8]], [LEFT] * 4, (-(0.2**0.5), 0, 0.8**0.5 + 1)),
        ([[0, 0, -2], [1, 0, -9]], [LEFT] * 2, (0, 0, 1)),
    ],
    ids=["alone", "aligns", "joins", "both", "repulsion overrides, even from behind", "blind behind"],
)
def test_a_bird_turns_the_way_worked_by_hand(engine, others, velocities, wanted):
    assert degrees_between(heading_after_a_step(others, velocities, {"engine": engine}), wanted) < 0.05


def test_a_rule_that_is_switched_off_has_no_zone():
    heading = heading_after_a_step([[0, 2, 0], [0, 6, 8]], [LEFT] * 2, {"cohesion.enabled": False})
    assert degrees_between(heading, (1, 0, 1)) < 0.05


def test_a_turn_is_held_to_the_turn_rate_at_a_steady_speed():
    heading = heading_after_a_step([[9, 0, 0]], [LEFT], {"flock.max_turn_rate": 40, "flock.max_acceleration": 36})
    assert heading == pytest.approx(3 * np.array([np.sin(np.radians(4)), 0, np.cos(np.radians(4))]), abs=2e-3)


@pytest.mark.parametrize("dt", [0.1, 0.025])
def test_a_lone_birds_heading_strays_by_the_stated_noise_whatever_the_step(dt):
    lonely = {"cohesion.radius": 0, "alignment.radius": 0, "separation.radius": 0, "flock.max_turn_rate": 600}
    headings = tracks(start(lonely | {"dt": dt, "flock.count": 2000}, "torus"), 1, "headings")
    strayed = np.radians(degrees_between(headings[0], headings[-1]))
    assert np.sqrt(np.mean(strayed**2) / 2) == pytest.approx(0.05 * 10**0.5, rel=0.05)


@pytest.mark.parametrize("seed", [612, 614, 615])
def test_the_parallel_group_is_still_one_after_five_minutes(seed):
    frame = fly(start({"seed": seed}, "parallel"), 300)
    assert flock3d.measure(frame, linking_distance=frame.scene.cohesion.radius).group_count == 1
