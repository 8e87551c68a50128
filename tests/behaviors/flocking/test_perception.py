import numpy as np
import pytest
from scipy.spatial import KDTree

from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from tests.helpers import (
    CALM,
    ENGINES,
    MIDAIR,
    NO_RULES,
    ROOMY,
    first_push,
    fly,
    mean_over,
    only,
    polarization,
    remembered,
    spread,
    start,
)


def push_on_first(offsets, changes):
    positions = MIDAIR + np.array([[0, 0, 0], *offsets])
    return first_push(start(CALM | ROOMY | changes, positions=positions, velocities=[[0, 0, 8]] * len(positions)))[0]


@ENGINES
def test_a_bird_does_not_see_into_its_blind_cone_but_still_keeps_its_distance(engine):
    behind = [[1, 0, -1.5]]  # 34° from straight back

    def sideways(rule, blind_angle):
        return push_on_first(behind, only(rule) | {"perception.blind_angle": blind_angle, "engine": engine})[0]

    assert sideways("cohesion", 60) == pytest.approx(COHESION_GAIN, abs=0.01)
    assert sideways("cohesion", 75) == 0
    assert sideways("separation", 360) == sideways("separation", 0) < -1


@ENGINES
def test_nearest_heeds_that_many_at_any_distance(engine):
    changes = only("cohesion") | {"perception.neighbors": "nearest", "perception.nearest": 2, "engine": engine}
    push = push_on_first([[2, 0, 0], [18, 0, 0], [-19, 0, 0]], changes | {"cohesion.radius": 1})
    assert push == pytest.approx([10 * COHESION_GAIN, 0, 0], abs=0.3)


def test_a_thin_flock_that_radii_cannot_order_is_ordered_by_nearest_and_by_adaptive():
    thin = {"flock.count": 60, "cohesion.radius": 1, "alignment.radius": 1, "world.boundary": "wrap", "dt": 0.05}
    radius, nearest, adaptive = (
        mean_over(start(thin | {"perception.neighbors": mode}), polarization, 2, after=20)
        for mode in ("radius", "nearest", "adaptive")
    )
    assert min(nearest, adaptive) > max(2 * radius, 0.5)


@ENGINES
@pytest.mark.parametrize("side", [12, 50])
def test_adaptive_radii_settle_on_the_wanted_count_in_a_crowd_and_in_the_open(engine, side):
    changes = {"perception.neighbors": "adaptive", "perception.wanted": 12, "flock.count": 200, "dt": 0.05}
    sim = start(NO_RULES | changes | {"world.size": [side] * 3, "world.boundary": "wrap", "engine": engine})
    points = (fly(sim, 4).birds.positions + side) % side
    counts = (
        KDTree(points, boxsize=side).query_ball_point(points, remembered(sim, "perception_radius"), return_length=True)
        - 1
    )
    assert counts.mean() == pytest.approx(12, abs=1.5)


def test_cohesion_toward_the_whole_flock_collapses_it_into_one_ball():
    def size(whole_flock):
        changes = {"flock.count": 100, "world.size": [150, 60, 150], "dt": 0.05, "cohesion.whole_flock": whole_flock}
        return spread(fly(start(changes), 12))

    assert size(True) < 6
    assert size(False) > 20
