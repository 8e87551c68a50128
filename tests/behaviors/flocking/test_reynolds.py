import numpy as np
import pytest
from scipy.spatial import KDTree

from flock3d.behaviors.flocking.alignment import ALIGNMENT_GAIN
from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.behaviors.flocking.separation import SEPARATION_GAIN
from tests.helpers import (
    CALM,
    ENGINES,
    MIDAIR,
    NO_RULES,
    ROOMY,
    company,
    degrees_between,
    first_push,
    fly,
    mean_over,
    norm,
    only,
    polarization,
    spacing,
    start,
)

AHEAD = [0, 0, 8]


def local_order(frame):
    """How nearly birds fly the way of their nearest neighbours: 0 at right angles, and 1 more for each halving."""
    birds = frame.birds
    _, nearest = KDTree(birds.positions).query(birds.positions, k=7)
    return np.log2(90 / np.median(degrees_between(birds.headings[nearest[:, 1:]], birds.headings[:, None])))


def test_a_lone_bird_flies_straight():
    frame = fly(start(CALM | ROOMY, positions=[MIDAIR], velocities=[AHEAD]), 2)
    assert frame.birds.positions[0] == pytest.approx(MIDAIR + np.array([0, 0, 16]), abs=1e-3)


@ENGINES
@pytest.mark.parametrize(
    ("rule", "offsets", "velocities", "sideways"),
    [
        ("cohesion", [[1, 0, 0], [3, 0, 0], [-30, 0, 0]], [AHEAD] * 3, COHESION_GAIN * 2),
        ("alignment", [[1, 0, 0], [3, 0, 0], [-30, 0, 0]], [[1, 0, 8], [3, 0, 8], [-8, 0, 0]], ALIGNMENT_GAIN * 2),
        ("separation", [[0.5, 0, 0], [-1, 0, 0], [3, 0, 0]], [AHEAD] * 3, SEPARATION_GAIN * (-2 + 1)),
    ],
)
def test_each_rule_matches_a_case_worked_by_hand(engine, rule, offsets, velocities, sideways):
    changes = CALM | ROOMY | only(rule) | {"engine": engine, f"{rule}.weight": 0.5}
    sim = start(changes, positions=MIDAIR + np.array([[0, 0, 0], *offsets]), velocities=[AHEAD, *velocities])
    assert first_push(sim)[0] == pytest.approx([0.5 * sideways, 0, 0], abs=0.02)


@pytest.mark.parametrize(
    ("rule", "quantity", "factor"),
    [("alignment", polarization, 3), ("cohesion", company, 1.5), ("separation", spacing, 1.1)],
)
def test_each_rule_alone_does_what_no_rules_do_not(rule, quantity, factor):
    crowded = {"world.size": [30, 16, 30], "separation.weight": 2} if rule == "separation" else {}
    with_rule, control = (mean_over(start(rules | crowded), quantity, 5, after=10) for rules in (only(rule), NO_RULES))
    assert with_rule > factor * control


@pytest.mark.parametrize(
    ("key", "quantity"),
    [
        ("cohesion.weight", lambda frame: -spacing(frame)),
        ("alignment.weight", local_order),
        ("separation.weight", spacing),
        ("goal.weight", lambda frame: -norm(frame.birds.positions - frame.scene.goal.position).mean()),
    ],
)
def test_in_the_meadow_each_weight_tells_more_along_its_slider(key, quantity):
    effects = [mean_over(start({key: weight, "dt": 1 / 30}, "meadow"), quantity, 8, after=5) for weight in (0, 1, 2, 4)]
    assert np.diff(effects).min() > 0.03 * np.ptp(effects), effects


@ENGINES
def test_birds_on_one_spot_part(engine):
    sim = start(CALM | {"engine": engine}, positions=[[0, 13, 0]] * 100, velocities=[AHEAD] * 100)
    positions = fly(sim, 2).birds.positions
    assert KDTree(positions).query(positions, k=2)[0][:, 1].min() > 0.1


def test_a_bird_at_rest_sets_off():
    frame = fly(start(CALM, positions=[[0, 13, 0]], velocities=[[0, 0, 0]]), 1)
    assert norm(frame.birds.velocities)[0] >= frame.scene.flock.min_speed


def test_flocking_resumes_after_every_weight_has_been_at_its_maximum():
    weights = ["cohesion.weight", "alignment.weight", "separation.weight", "goal.weight", "flock.noise"]
    sim = start({"flock.count": 150})
    usual = {key: sim.scene.get(key) for key in weights}
    sim.set(dict.fromkeys(weights, 10))
    for _ in range(10):
        before = sim.frame.birds.positions
        assert np.median(norm(fly(sim, 1).birds.positions - before)) > 2, "twitching on the spot"
    sim.set(usual)
    assert mean_over(sim, local_order, 3, after=5) > 2.5


def test_halving_the_step_changes_accuracy_and_not_behaviour():
    def after(dt):
        sim = start(CALM | {"dt": dt, "flock.count": 60})
        return fly(sim, 1).birds.positions

    coarse, fine, finest = after(1 / 30), after(1 / 60), after(1 / 240)
    assert np.median(norm(fine - finest)) < min(0.15, np.median(norm(coarse - finest)))


def test_only_the_nearest_is_avoided_and_by_a_spring():
    changes = CALM | ROOMY | only("separation") | {"separation": {"nearest_only": True, "radius": 2}}
    sim = start(changes, positions=MIDAIR + np.array([[0, 0, 0], [0.5, 0, 0], [0, 1, 0]]), velocities=[AHEAD] * 3)
    assert first_push(sim)[0] == pytest.approx([-8 * 1.5, 0, 0], abs=0.2)


def test_cohesion_at_the_border_pulls_the_edge_in_and_leaves_the_inside_alone():
    """The first in a rank has neighbours at 1 to 4 m on one side, so it feels 10 * 4 m / 2 m."""
    changes = {"cohesion.border": True, "perception": {"neighbors": "nearest", "nearest": 4}}
    rank = MIDAIR + np.outer(np.arange(9), [1, 0, 0])
    pulls = first_push(start(CALM | ROOMY | only("cohesion") | changes, positions=rank, velocities=[AHEAD] * 9))[:, 0]
    assert pulls == pytest.approx([20, 3.75, 0, 0, 0, 0, 0, -3.75, -20], abs=0.1)


def test_a_bird_copies_its_share_of_a_neighbours_turn_a_step_later():
    scare = {"active": True, "position": MIDAIR + np.array([-0.1, 0, 0]), "radius": 1}
    changes = CALM | ROOMY | NO_RULES | {"turn_copying.weight": 0.25, "scare": scare, "flock.max_acceleration": 20}
    sim = start(changes, positions=MIDAIR + np.array([[0, 0, 0], [0, 3, 0]]), velocities=[AHEAD] * 2)
    assert first_push(sim)[:, 0] == pytest.approx([20, 0], abs=0.1)
    assert first_push(sim)[1, 0] == pytest.approx(5, abs=0.1)
