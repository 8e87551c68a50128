import numpy as np
import pytest

from flock3d import behavior, vec
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, first_push, fly, frames, norm, start

ALONE = CALM | NO_RULES | ROOMY


def pulled(push, seconds, velocities=((0, 0, 8),)):
    """The birds at each step, when all that acts on them is `push(heading)`."""

    @behavior
    def pull(bird):
        return push(bird.heading)

    changes = ALONE | {"flock.realism": 0, "behaviors.pull": {}}
    return [frame.birds for frame in frames(start(changes, "boids", [MIDAIR] * len(velocities), velocities), seconds)]


def test_a_turn_of_one_g_is_banked_45_degrees_inward():
    *_, birds = pulled(lambda heading: 9.81 * np.cross(vec(0, 1, 0), heading), 2)
    inward = np.cross([0, 1, 0], birds.headings[0])
    assert degrees_between(birds.ups[0], inward + np.array([0, 1, 0])) < 1


def test_a_vertical_loop_has_no_flip():
    looping = pulled(lambda heading: 20 * np.cross(heading, vec(1, 0, 0)), 5)
    headings, ups = np.array([(birds.headings[0], birds.ups[0]) for birds in looping]).swapaxes(0, 1)
    assert headings[:, 1].max() > 0.999
    assert headings[:, 1].min() < -0.999
    assert degrees_between(ups[:-1], ups[1:]).max() < 8
    assert degrees_between(ups, headings) == pytest.approx(90, abs=0.01)


def test_birds_flap_hard_to_climb_and_glide_to_descend():
    *_, birds = pulled(lambda heading: 0 * heading, 1, [[0, 4, 7], [0, 0, 8], [0, -4, 7]])
    climbing, level, diving = birds.efforts
    assert climbing > 0.95
    assert 0.4 < level < 0.7
    assert diving < 0.05


def test_weight_acts_however_little_there_is_to_steer_with():
    sim = start(ALONE | {"flock.max_acceleration": 0.01}, positions=[MIDAIR], velocities=[[0, -4.8, 6.4]])
    assert norm(first_push(sim))[0] == pytest.approx(0.5 * 9.81 * 0.6, abs=0.02)


def test_no_two_birds_flap_in_step():
    sim = start(ALONE, positions=[MIDAIR] * 30, velocities=[[0, 0, 8]] * 30)
    before = sim.frame.birds.wing_phases
    advances = (fly(sim, 0.1).birds.wing_phases - before) % 1
    assert np.diff(np.sort(advances)).min() > 1e-4
    assert abs(np.exp(2j * np.pi * before).mean()) < 0.5
