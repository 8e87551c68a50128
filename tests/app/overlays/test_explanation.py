import numpy as np
import pytest

import flock3d
from flock3d.app.overlays.explanation import explain
from tests.helpers import BARE, MIDAIR, fly, only, start


def sentence(changes, offsets, velocities=None):
    """Of a bird that flies along +z, and so has +x on its left, with others at these offsets."""
    positions = MIDAIR + np.array([(0, 0, 0), *offsets])
    velocities = [(0, 0, 8), *(velocities or [(0, 0, 8)] * len(offsets))]
    sim = start(BARE | {"look.selected": 0} | changes, positions=positions, velocities=velocities)
    sim.step()
    return explain(sim.frame.find(0), sim.frame.steering)


@pytest.mark.parametrize(
    ("changes", "offsets", "words"),
    [
        (
            only("separation"),
            [(-1, 0, 0), (-1, 0.2, 0), (-1, -0.2, 0)],
            "Turning left, mostly to avoid 3 close neighbours.",
        ),
        (only("separation"), [(0, -1, 0)], "Steering up, mostly to avoid 1 close neighbour."),
        (only("cohesion"), [(-6, 0, 0), (-6, 0, 1)], "Turning right, mostly to stay with 2 neighbours."),
        (
            only("cohesion") | {"cohesion.whole_flock": True},
            [(0, -30, 0)],
            "Steering down, mostly to stay with its neighbours.",
        ),
        (only("cohesion"), [(60, 0, 0)], "Flying straight on."),
    ],
)
def test_it_says_which_way_and_why(changes, offsets, words):
    assert sentence(changes, offsets) == words


def test_the_reason_is_what_pushes_that_way_and_not_the_strongest_pull():
    @flock3d.behavior
    def left(bird, size=0.0):
        return flock3d.vec(size, 0, 0)

    @flock3d.behavior(purpose="to get {home}")
    def right(bird):
        return flock3d.vec(-3, 0, 0)

    @flock3d.behavior
    def also_right(bird):
        return flock3d.vec(-2, 0, 0)

    rules = {"behaviors.right": {}, "behaviors.also_right": {}}
    assert sentence(rules | {"behaviors.left.size": 4}, []) == "Turning right, mostly to get {home}."
    assert sentence(rules | {"behaviors.left.size": 9}, []) == 'Turning left, mostly because of the rule "left".'


def test_turning_left_is_what_the_bird_then_does():
    sim = start({"look.selected": 0, "flock.count": 60}, "meadow")
    agreements = []
    for _ in range(60):
        before = fly(sim, 0.1).birds.headings[0]
        sim.step()
        words = explain(sim.frame.find(0), sim.frame.steering)
        if words.startswith("Turning"):
            is_anticlockwise_from_above = np.cross(before, sim.frame.birds.headings[0])[1] > 0
            agreements.append(words.startswith("Turning left") == is_anticlockwise_from_above)
    assert len(agreements) > 10
    assert all(agreements)


def test_the_table_is_a_click_away_and_is_no_change(user):
    user.viewer.pointer.selection.select(0)
    user.wait()
    user.click("Details")
    assert (user.scene.look.all_arrows, user.session.history.undo_stack) == (True, [])


def test_a_particle_has_no_budget_so_even_its_faintest_push_is_named():
    changes = only("cohesion") | {"flock.flight": "newtonian"}
    assert sentence(changes | {"cohesion.weight": 0.001}, [(-6, 0, 0)]).startswith("Turning right")
    assert sentence(changes, [(-60, 0, 0)]) == "Flying straight on."
