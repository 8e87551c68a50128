import numpy as np
import pytest

from flock3d.geometry.vectors import cross
from flock3d.sim.flight import fly as move
from flock3d.sim.flyers import Limits
from flock3d.sim.wings import beat_wings
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, fly, start

ALONE = CALM | NO_RULES | ROOMY


def pulled(push, seconds, velocities=((0, 0, 8),)):
    """The birds at each step, when all that acts on them is `push(headings)`."""
    sim = start(ALONE, positions=[MIDAIR] * len(velocities), velocities=velocities)
    birds, limits, dt = sim._run.birds, Limits.of_birds(sim.scene.flock), sim.scene.dt
    for _ in range(round(seconds / dt)):
        acceleration = push(birds.headings)
        move(birds, acceleration, limits, sim.frame.world, dt)
        beat_wings(birds, acceleration, limits, dt)
        yield birds


def test_a_turn_of_one_g_is_banked_45_degrees_inward():
    *_, birds = pulled(lambda headings: 9.81 * cross(np.array([[0], [1], [0]]), headings), 2)
    inward = np.cross([0, 1, 0], birds.headings[:, 0])
    assert degrees_between(birds.ups[:, 0], inward + np.array([0, 1, 0])) < 1


def test_a_vertical_loop_has_no_flip():
    looping = pulled(lambda headings: 20 * cross(headings, np.array([[1], [0], [0]])), 5)
    headings, ups = np.array([(birds.headings[:, 0].copy(), birds.ups[:, 0].copy()) for birds in looping]).swapaxes(
        0, 1
    )
    assert headings[:, 1].max() > 0.999
    assert headings[:, 1].min() < -0.999
    assert degrees_between(ups[:-1], ups[1:]).max() < 8
    assert degrees_between(ups, headings) == pytest.approx(90, abs=0.01)


def test_birds_flap_hard_to_climb_and_glide_to_descend():
    *_, birds = pulled(np.zeros_like, 1, [[0, 4, 7], [0, 0, 8], [0, -4, 7]])
    climbing, level, diving = birds.efforts
    assert climbing > 0.95
    assert 0.4 < level < 0.7
    assert diving < 0.05


def test_no_two_birds_flap_in_step():
    sim = start(ALONE, positions=[MIDAIR] * 30, velocities=[[0, 0, 8]] * 30)
    before = sim.frame.birds.wing_phases
    advances = (fly(sim, 0.1).birds.wing_phases - before) % 1
    assert np.diff(np.sort(advances)).min() > 1e-4
    assert abs(np.exp(2j * np.pi * before).mean()) < 0.5
