import numpy as np
import pytest

from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, degrees_between, fly, frames, mean_over, norm, start, tracks

QUICK = {"dt": 1 / 30, "flock.count": 50}


def test_the_leader_flies_its_waypoints_in_order_and_round_again():
    sim = start(QUICK | {"flock.count": 1}, "leader")
    distances = norm(tracks(sim, 40)[:, :1] - np.array(sim.scene.leader.waypoints))
    visits = distances.argmin(axis=1)[distances.min(axis=1) < 6]
    order = visits[np.append(True, np.diff(visits) != 0)]
    assert len(order) >= 8
    assert (np.diff(order[1:]) % 4 == 1).all()


@pytest.mark.parametrize("mode", ["path", "wander"])
def test_followers_trail_the_leader(mode):
    def trailing(frame):
        offsets = frame.birds.positions[1:] - frame.birds.positions[0]
        return np.mean((norm(offsets) < 20) & (offsets @ frame.birds.headings[0] < 0))

    following, control = (
        mean_over(start(QUICK | {"leader.mode": mode, "leader.weight": weight}, "leader"), trailing, 10, after=8)
        for weight in (1, 0)
    )
    assert following > 0.85
    assert control < 0.6


def test_a_wandering_leader_changes_course():
    sim = start(ROOMY | {"leader.mode": "wander"}, positions=[MIDAIR], velocities=[[0, 0, 8]])
    assert degrees_between(tracks(sim, 10, "velocities"), [0, 0, 1]).max() > 45


def test_a_bird_in_the_leaders_way_steps_aside():
    def nearest_pass(weight):
        changes = CALM | ROOMY | NO_RULES | {"leader.mode": "keyboard", "leader.weight": weight}
        sim = start(changes, positions=[MIDAIR, MIDAIR + np.array([0, 0, 9])], velocities=[[0, 0, 8], [0, 0, -8]])
        return min(norm(np.diff(frame.birds.positions, axis=0))[0] for frame in frames(sim, 1))

    assert nearest_pass(0) < 0.2
    assert nearest_pass(1) > 1.5


@pytest.mark.parametrize(("key", "way"), [("leader.turn", [-1, 0, 0]), ("leader.climb", [0, 1, 0])])
@pytest.mark.parametrize("sign", [-1, 1])
def test_a_steered_leader_turns_right_or_left_and_climbs_or_dives(key, way, sign):
    sim = start(ROOMY | {"leader.mode": "keyboard", key: sign}, positions=[MIDAIR], velocities=[[0, 0, 8]])
    assert sign * fly(sim, 1).birds.headings[0] @ way > 0.3
