"""Where a stoop aims and when a strike counts, as seen in the frames alone."""

import numpy as np
import pytest

from tests.helpers import CALM, NO_RULES, degrees_between, frames, norm, start

STEADY = CALM | NO_RULES | {"engine": "numpy", "world.boundary": "open", "flock.realism": 0, "goal.weight": 0}
HUNTED = STEADY | {"predators.count": 1, "predators.flee_weight": 0}


def test_a_stooping_falcon_flies_straight_to_where_it_will_meet_a_steady_bird():
    agile = {"predators.max_speed": 26, "predators.max_acceleration": 1000, "predators.max_turn_rate": 3600}
    changes = HUNTED | agile | {"predators.style": "falcon", "dt": 1 / 30, "flock.max_speed": 12, "flock.min_speed": 12}
    sim = start(changes | {"engine": "numba"}, positions=[[0, 13, 0]], velocities=[[12, 0, 0]])
    misses = []
    for frame in frames(sim, 12):
        sight_line = frame.birds.positions[0] - frame.predators.positions[0]
        course = frame.predators.velocities[0]
        if frame.strikes:
            break
        if norm(course) > 25:
            # On a collision course, the velocity relative to the bird lies along the line of sight.
            misses.append(degrees_between(course - frame.birds.velocities[0], sight_line))
    assert frame.strikes == 1
    assert np.median(misses) < 6


@pytest.mark.parametrize("passes_at", [1.25, 1.3, 1.35])
def test_a_bird_that_passes_through_a_hawk_between_two_steps_is_struck_in_that_step(passes_at):
    small = {"flock.model.size": 0.1, "predators.model.size": 0.1}
    straight = {"predators.max_acceleration": 0.01, "flock.max_acceleration": 0.01, "flock.max_speed": 50}
    changes = HUNTED | small | straight | {"dt": 0.2}
    hawk = start(changes, positions=[[0, 0, 0]]).frame.predators
    meeting = hawk.positions[0] + passes_at * hawk.velocities[0]
    velocity = -hawk.velocities[0]
    sim = start(changes, positions=[meeting - passes_at * velocity], velocities=[velocity])
    sim.step(6)
    before = sim.frame
    sim.step()
    for frame in (before, sim.frame):
        assert norm(frame.birds.positions - frame.predators.positions)[0] > 0.5, "far out of reach at both steps"
    assert (before.strikes, sim.frame.strikes) == (0, 1)
