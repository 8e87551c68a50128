import copy

import numpy as np
import pytest

from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.behaviors.flocking.separation import SEPARATION_GAIN
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, bits, first_push, fly, norm, perched, start


def claims_of(frame):
    return {claim.name: claim for claim in frame.steering.contributions}


@pytest.mark.parametrize("arbitration", ["priority", "sum"])
@pytest.mark.parametrize("group", ["birds", "predators"])
def test_what_was_granted_adds_up_to_the_turn_that_was_made(arbitration, group):
    sim = start(
        {"flock.count": 80, "flock.arbitration": arbitration, "flock.max_acceleration": 12, "flock.realism": 0},
        "meadow",
    )
    sim.set("look.selected", int(getattr(fly(sim, 1), group).ids[-1]))
    # A bird at a speed limit cannot use what acts along its heading.
    heading = getattr(sim.frame, group).headings[-1]
    push = np.cross(heading, first_push(sim, group)[-1])
    granted = np.cross(heading, sum(claim.granted for claim in sim.frame.steering.contributions))
    assert norm(push) > 0.3
    assert granted == pytest.approx(push, abs=0.03 * norm(push))


def test_a_late_behaviour_is_granted_only_what_is_left():
    changes = CALM | ROOMY | {"look.selected": 0, "flock.max_acceleration": 11, "cohesion.weight": 10}
    sim = start(changes, positions=[MIDAIR, MIDAIR + np.array([0.5, 0, 0])], velocities=[[0, 0, 8]] * 2)
    sim.step()
    claims = claims_of(sim.frame)
    assert claims["separation"].granted == pytest.approx([-2 * SEPARATION_GAIN, 0, 0])
    assert claims["cohesion"].asked == pytest.approx([5 * COHESION_GAIN, 0, 0])
    assert claims["cohesion"].granted == pytest.approx([11 - 2 * SEPARATION_GAIN, 0, 0])


@pytest.mark.parametrize("neighbors", ["radius", "nearest", "adaptive"])
def test_the_neighbours_listed_are_those_that_cohesion_steered_toward(neighbors):
    sim = start({"perception": {"neighbors": neighbors, "blind_angle": 120}, "look.selected": 17})
    before = fly(sim, 1).birds
    sim.step()
    heeded = sim.frame.steering.neighbors["cohesion"]
    assert len(heeded) >= 2
    offset = before.positions[heeded].mean(axis=0) - before.positions[17]
    assert claims_of(sim.frame)["cohesion"].asked == pytest.approx(COHESION_GAIN * offset, abs=1e-3)


def test_selecting_and_branching_never_alter_the_flight():
    watched, untouched = (start({"flock.count": 50} | changes, "meadow") for changes in ({"look.selected": 3}, {}))
    copy.copy(watched).step(5)
    assert bits(fly(watched, 0.5)) == bits(fly(untouched, 0.5))


def test_a_scare_clears_the_air_along_its_line_and_flushes_the_pole():
    def near_line(active):
        scare = {"active": active, "position": [0, 13, 90], "direction": [0, 0, -1], "radius": 8}
        positions = fly(start(NO_RULES | {"scare": scare}), 3).birds.positions
        return (norm(positions[:, :2] - (0, 13)) < 5).sum()

    assert near_line(True) < near_line(False) / 5
    sim = start({"perching.stop_mode": True, "dt": 0.05}, "pole")
    assert perched(fly(sim, 6)).sum() > 10
    sim.set("scare", {"active": True, "position": [0, 6, 0], "direction": [1, 0, 0]})
    assert not perched(fly(sim, 0.1)).any()
