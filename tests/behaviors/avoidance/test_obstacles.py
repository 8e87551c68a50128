import numpy as np
import pytest

from tests.helpers import (
    CALM,
    MIDAIR,
    NO_RULES,
    ROOMY,
    bits,
    corrections,
    degrees_between,
    fly,
    frames,
    norm,
    staged,
    start,
    tracks,
)

BALL = {"center": MIDAIR, "radius": 4}
PILLAR = {"shape": "pillar", "center": MIDAIR, "radius": 4, "height": 2000}


def approaching(obstacles, method="steer", aside=0):
    changes = CALM | ROOMY | NO_RULES | {"obstacles": obstacles, "avoidance.method": method}
    return start(changes, positions=[MIDAIR + np.array([aside, 0, -30])], velocities=[[0, 0, 8]])


def closest(sim, seconds):
    groups = ((frame.birds.positions, frame.predators.positions) for frame in frames(sim, seconds))
    return min(sim.frame.world.solids.clearance(np.vstack(group).T).min() for group in groups)


@pytest.mark.parametrize("obstacle", [BALL, PILLAR], ids=["sphere", "pillar"])
def test_head_on_the_field_reaches_the_surface_where_steering_clears_it_by_a_body(obstacle):
    steering = approaching([obstacle])
    assert 0.6 < closest(steering, 7) < 2
    assert steering.frame.birds.positions[0, 2] > 10
    assert 0 <= closest(approaching([obstacle], "field"), 7) < 0.01


def test_an_obstacle_to_the_side_is_ignored_by_steering_but_not_by_the_field():
    steering, field, free = (fly(approaching(*case, aside=5.5), 6) for case in (([BALL],), ([BALL], "field"), ([],)))
    assert bits(steering) == bits(free)
    assert degrees_between(field.birds.velocities, free.birds.velocities) > 20


def test_the_flock_splits_round_the_pillar_and_rejoins():
    sim = start(scene="obstacles")
    x, _, z = np.moveaxis(tracks(sim, 6), 2, 0)
    sides = z[np.abs(x).argmin(axis=0), np.arange(x.shape[1])]
    assert min((sides > 2.6).mean(), (sides < -2.6).mean()) > 0.25
    assert abs(z[-1, sides > 0].mean() - z[-1, sides < 0].mean()) < 0.6 * (
        sides[sides > 0].mean() - sides[sides < 0].mean()
    )


@pytest.mark.parametrize("method", ["steer", "field"])
def test_nobody_is_ever_inside_obstacles_that_overlap_and_touch_the_walls(method):
    obstacles = [
        {"center": [0, 13, 0], "radius": 6},
        {"center": [7, 11, 2], "radius": 5},
        {"center": [25, 3, 25], "radius": 7},
        {"shape": "pillar", "center": [-26, 0, 0], "radius": 4},
        {"shape": "pillar", "center": [-20, 0, 2], "radius": 3},
    ]
    sim = start({"flock.count": 150, "predators.count": 2, "goal.weight": 2, "avoidance.method": method, "dt": 1 / 30})
    fly(sim, 1)
    sim.set("obstacles", obstacles)
    assert closest(sim, 8) >= 0
    sim.set("obstacles.0.center", sim.frame.birds.positions.mean(axis=0))
    assert closest(sim, 3) >= 0
    before = sim.frame.birds.positions
    assert np.quantile(norm(fly(sim, 2).birds.positions - before), 0.02) > 1, "birds are stuck"


def test_an_obstacle_just_beyond_a_seam_is_seen_in_time():
    changes = CALM | {"world.boundary": "wrap", "obstacles": [{"center": [0, 13, -25], "radius": 3}]}
    sim = start(changes, positions=[[0.2, 13, 0]], velocities=[[0, 0, 8]])
    assert closest(sim, 6) > 0.5
    assert corrections(sim) == 0


def test_summed_urges_cancel_where_priority_turns_the_bird_from_the_predator():
    def turn(arbitration):
        # Both ask for 20 m/s², from opposite sides, of a budget of 10.
        goal = {"goal.weight": 5, "goal.position": MIDAIR + np.array([900, 0, 0])}
        changes = goal | {"flock.arbitration": arbitration, "flock.max_acceleration": 10, "predators.chase_weight": 0}
        return fly(staged([[0, 0, 0]], [[4, 0, 0]], changes), 0.3).birds.velocities[0]

    assert degrees_between(turn("sum"), [0, 0, 1]) < 1
    assert turn("priority")[0] < -2.5
