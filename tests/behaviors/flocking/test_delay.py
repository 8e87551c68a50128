"""`perception.delay`: a bird senses the others as they were."""

import copy

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError
from tests.helpers import CALM, ENGINES, MIDAIR, NO_RULES, ROOMY, bits, fly, only, start, tracks


@ENGINES
@pytest.mark.parametrize("steps", [0, 1, 20])
def test_a_bird_answers_its_neighbours_swerve_that_much_later(steps, engine):
    changes = CALM | ROOMY | only("alignment") | {"perception.delay": steps / 60, "engine": engine}
    sim = start(changes, positions=MIDAIR + np.array([[0, 0, 0], [2, 0, 0]]), velocities=[[0, 0, 8]] * 2)
    sim.step(22)
    sim.set_state(positions=sim.frame.birds.positions, velocities=[[0, 0, 8], [4, 0, 7]])
    sideways = tracks(sim, 0.4, "velocities")[1:, 0, 0]
    assert np.flatnonzero(sideways > 1e-3)[0] == steps


def test_a_rule_of_ones_own_sees_the_offsets_of_that_moment_while_birds_mix_come_and_go():
    @flock3d.behavior(state={"seen": (0, 0, 0), "whom": 0.0})
    def watch(bird):
        near = bird.neighbors(nearest=1)
        bird.set(seen=near.sum(near.position - bird.position), whom=near.sum(near.id))

    sim, history = start(NO_RULES | {"flock.count": 200, "perception.delay": 0.1, "behaviors.watch": {}}), []
    for step in range(50):
        if step in (20, 35):
            sim.set("flock.count", 230 if step == 20 else 120)
        history.append(sim.frame.birds.positions)
        sim.step()
        if step >= 6:
            then, channels = history[step - 6], sim.frame.birds.channels
            whom = channels["whom"].astype(int)
            known = np.flatnonzero((np.arange(len(whom)) < len(then)) & (whom < len(then)))
            assert channels["seen"][known] == pytest.approx(then[whom[known]] - then[known], abs=1e-4)
            assert (whom != sim.frame.birds.ids).all()


def test_a_bird_that_has_just_crossed_a_seam_sees_the_others_where_they_are():
    @flock3d.behavior(state={"seen": (0, 0, 0)})
    def watch(bird):
        near = bird.neighbors(nearest=1, all_round=True)
        bird.set(seen=near.sum(near.position))

    changes = CALM | NO_RULES | {"world.boundary": "wrap", "perception.delay": 0.2, "behaviors.watch": {}}
    edge = flock3d.load_scene("boids").world.size[0] / 2
    sim = start(changes, positions=[[edge - 3, 10, 0], [edge - 9, 10, 0]], velocities=[[8, 0, 0]] * 2)
    other = fly(sim, 0.45).birds.positions[1]
    birds = fly(sim, 1 / 60).birds
    assert birds.positions[0, 0] < 0 < other[0]
    assert birds.channels["seen"][0] == pytest.approx(other, abs=0.01)


def test_a_branch_and_a_take_carry_the_past_with_them(tmp_path):
    sim = start({"flock.count": 60})
    fly(sim, 0.3)
    sim.set("perception.delay", 0.15)
    fly(sim, 0.3)
    branch = copy.copy(sim)
    wanted = bits(fly(sim, 0.3))
    assert bits(fly(branch, 0.3)) == wanted
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 0.9)) == wanted


def test_a_past_too_large_to_keep_is_refused():
    with pytest.raises(Flock3DError, match=r"120 steps of perception\.delay must be at most 10,000,000"):
        flock3d.load_scene("boids", {"flock.count": 100_000, "perception.delay": 2})
