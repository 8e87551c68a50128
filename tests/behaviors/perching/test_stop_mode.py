import numpy as np
import pytest
from scipy.spatial.distance import pdist

from flock3d import State
from flock3d.behaviors.integrators.kinematic import FELT_WEIGHT
from flock3d.behaviors.wingbeat import GRAVITY
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import offsets_to_segments
from flock3d.scene.world.perches import STANDING_HEIGHT
from tests.helpers import CALM, NO_RULES, RELEASED_MEADOW, degrees_between, fly, frames, norm, perched, start

STOP = {"perching.stop_mode": True}
STAYING = STOP | {"perching.takeoff_rate": 0}


@pytest.fixture(scope="module")
def meadow():
    """Every frame of 30 s of stop mode in the meadow, and of the 5 s after it."""
    sim = start(scene=RELEASED_MEADOW)
    fly(sim, 3)
    sim.set(STOP)
    during = list(frames(sim, 30))
    sim.set("perching.stop_mode", False)
    return during, list(frames(sim, 5))


def lengths_of_spells(holds):
    """For a (T, N) mask, the length in steps of each finished run of True."""
    edges = np.diff(np.pad(holds.T.astype(int), ((0, 0), (1, 1)))).ravel()
    begins, ends = np.flatnonzero(edges > 0), np.flatnonzero(edges < 0)
    return (ends - begins)[ends % (len(holds) + 1) < len(holds)]


def test_the_meadow_tree_fills_and_empties_in_time(meadow):
    during, after = meadow
    assert perched(during[300]).sum() >= 20
    assert perched(during[-1]).sum() >= 50
    assert (after[-1].birds.states == State.FLYING).all()


def test_the_hawk_does_not_keep_the_tree_empty(meadow):
    during, _ = meadow
    sitting = np.array([perched(frame) for frame in during])
    assert np.median(sitting[600:].sum(axis=1)) > 100


def test_birds_sit_level_and_still_on_top_of_the_branches_a_body_apart(meadow):
    frame = meadow[0][-1]
    birds, branches, span = frame.birds, frame.world.branches, frame.scene.flock.model.size
    settled = perched(frame) & perched(meadow[0][-60])
    feet = birds.positions[settled] - (0, STANDING_HEIGHT * span, 0)
    offsets = offsets_to_segments(feet.T, branches.starts.T, branches.ends.T)
    touching = (length(offsets) < branches.radii * 1.01) & (offsets[1] < 0)
    assert touching.any(axis=1).all()
    assert pdist(birds.positions[perched(frame)]).min() >= span
    assert degrees_between(birds.ups[settled], [0, 1, 0]).max() < 1
    assert not birds.velocities[settled].any()
    assert (birds.settling[settled] >= 2).all()


def test_no_bird_jumps_jolts_or_circles_its_perch(meadow):
    every = [*meadow[0], *meadow[1][1:]]
    positions, states, headings = (
        np.array([getattr(f.birds, name) for f in every]) for name in ("positions", "states", "headings")
    )
    flock = every[0].scene.flock
    velocities = np.diff(positions.astype(float), axis=0) * 60
    assert norm(velocities).max() <= flock.max_speed * 1.001
    jolted = norm(np.diff(velocities, axis=0)) * 60 > flock.max_acceleration + FELT_WEIGHT * GRAVITY
    assert jolted.any(axis=0).sum() <= 4
    assert (every[0].world.colliders.nearest(positions[2:][jolted].T, 1).distances < 0.1).all(), "it brushed a bough"
    assert degrees_between(headings[:-1], headings[1:]).max() < 9.1
    assert lengths_of_spells(states == State.LANDING).max() / 60 < 6


def test_birds_rest_before_leaving_and_fly_a_while_before_returning():
    sim = start(STOP | {"flock.count": 20, "perching.min_rest": 2, "perching.takeoff_rate": 2, "dt": 1 / 30}, "pole")
    states = np.array([frame.birds.states for frame in frames(sim, 40)])
    rests = lengths_of_spells(states == State.PERCHED) / 30
    assert rests.min() >= 1.99
    assert rests.mean() == pytest.approx(2 + 1 / 2, abs=0.2)
    has_sat = np.maximum.accumulate(states == State.PERCHED)
    assert lengths_of_spells(has_sat & np.isin(states, (State.FLYING, State.TAKING_OFF))).min() / 30 >= 3.9


def test_ten_perches_seat_ten_of_fifty_until_a_predator_comes():
    sim = start(STAYING | {"flock.count": 50, "poles.0.perches": 10}, "pole")
    frame = fly(sim, 12)
    assert np.bincount(frame.birds.states, minlength=4).tolist() == [40, 0, 10, 0]
    sim.set("predators.count", 1)
    stayed = np.all([perched(later) for later in frames(sim, 30, every=10)], axis=0)
    assert stayed.sum() <= 3


def test_a_hawk_with_only_sitting_birds_to_chase_does_not_keep_the_tree_empty_either():
    sim = start({"flock.count": 60, "dt": 1 / 30} | STOP, RELEASED_MEADOW)
    sitting = np.array([perched(frame).sum() for frame in frames(sim, 60, every=10)])[30:]
    assert sitting.min() < 35
    assert sitting.mean() > 30


def test_a_small_flock_finds_every_perch_of_a_tree_without_delay():
    sim = start(STAYING | {"flock.count": 30, "trees.0.perches": 30, "predators.count": 0, "dt": 1 / 30}, "meadow")
    states = np.array([frame.birds.states for frame in frames(sim, 15)])
    assert lengths_of_spells(states == State.LANDING).max() / 30 < 4
    assert perched(sim.frame).all()


def test_a_bird_claims_a_perch_on_the_nearest_branch_with_room():
    poles = [{"start": [-2, 13, z], "end": [2, 13, z], "perches": 1} for z in (2, -3, 3.8)]
    sim = start(STAYING | CALM | NO_RULES | {"poles": poles}, positions=[[0, 13, 0]] * 2, velocities=[[0, 4, 0]] * 2)
    assert sorted(fly(sim, 5).birds.positions[:, 2]) == pytest.approx([-3, 2])


def test_the_perch_on_a_branch_is_chosen_at_random():
    def seat(seed):
        sim = start(STAYING | {"seed": seed, "dt": 0.05}, "pole", positions=[[0, 8, -2]], velocities=[[0, 0, 5]])
        return float(fly(sim, 5).birds.positions[0, 0])

    assert len({seat(seed) for seed in range(6)}) >= 4


def test_without_attraction_only_passing_birds_land():
    def seated(attraction):
        changes = STAYING | CALM | {"perching.attraction": attraction, "world.size": [400, 40, 400], "goal.weight": 0}
        sim = start(changes, "pole", positions=[[0, 8, -10], [0, 20, 30]], velocities=[[0, 0, 8], [8, 0, 0]])
        return perched(fly(sim, 12)).tolist()

    assert seated(0) == [True, False]
    assert seated(1) == [True, True]


def test_removing_the_pole_sends_its_birds_off_without_a_jump():
    sim = start(STAYING, "pole")
    before = fly(sim, 6)
    assert perched(before).sum() > 10
    sim.set("poles", [])
    assert np.array_equal(sim.frame.birds.positions, before.birds.positions)
    assert (fly(sim, 2).birds.states == State.FLYING).all()


def test_the_count_can_change_while_birds_perch():
    sim = start(STAYING, "pole")
    fly(sim, 6)
    for count in (65, 63, 10_001, 1, 0, 1, 65):
        before = sim.frame.birds
        sim.set("flock.count", count)
        now, kept = sim.frame.birds, min(count, len(before))
        assert np.array_equal(now.ids[:kept], before.ids[:kept])
        assert np.array_equal(now.positions[:kept], before.positions[:kept])
        assert not set(now.ids[kept:]) & set(before.ids)
        sim.step(2)
        assert (norm(sim.frame.birds.positions - now.positions) > 0)[now.states != State.PERCHED].all()
    assert perched(fly(sim, 15)).sum() == len(sim.frame.world.perches)
