"""Each kernel of the compiled step does what its reference in numpy does."""

import copy

import numpy as np
import pytest

import flock3d
from flock3d.behaviors.columns import Contact
from tests.helpers import BARE, NO_RULES, RELEASED_MEADOW, start

DRIVEN = NO_RULES | {"flock.count": 150, "dt": 0.1, "avoidance.method": "field", "flock.max_turn_rate": 10}
PILLARS = [{"shape": "pillar", "center": [x, 0, 0], "radius": 3, "height": 30} for x in (0, 5)]
SMALL_WRAPPED = {"world": {"size": [30, 24, 30], "boundary": "wrap"}}


def both_ways(sim, steps):
    """For each of some steps, the columns before it, and the runs after it on this engine and on numpy."""
    for _ in range(steps):
        before, reference = sim._run.population.birds("flock"), copy.copy(sim)
        reference.set("engine", "numpy")
        sim.step(), reference.step()
        yield before, sim._run, reference._run


@pytest.mark.parametrize(
    "changes",
    [
        {"obstacles": PILLARS, "world": {"size": [30, 24, 30], "boundary": "walls"}},
        {"obstacles": [{"center": [0, 14, 0], "radius": 6}], "world.flat": True},
        {"trees": [{"height": 40, "position": [0, -14, 0]}]},
        {"meshes": [{"rotation": [10, 40, 0], "scale": 1.3}]},
        {"meshes": [{"position": [14, 0, 0]}]},
    ],
    ids=["pillars", "a flat world", "boughs", "a turned mesh", "a mesh on a seam"],
)
def test_birds_slide_alike(changes):
    sim = start(DRIVEN | SMALL_WRAPPED | changes)
    sim.step(10)
    slid = differing = 0
    for _, ours, theirs in both_ways(sim, 12):
        ours, theirs = ours.population.birds("flock"), theirs.population.birds("flock")
        slid += np.count_nonzero(ours["contact_status"] != Contact.NONE)
        moved = np.abs(sim.frame.world.box.minimum_image(ours["position"] - theirs["position"])).max(axis=0) > 2e-3
        differing += np.count_nonzero(moved | (ours["contact_status"] != theirs["contact_status"]))
    assert slid >= 5
    assert differing <= slid // 50  # a graze can go either way in single precision


@pytest.mark.parametrize(
    ("scene", "count"), [(RELEASED_MEADOW, 600), ("tower", 200), ("pole", 60)], ids=["tree", "tower", "pole"]
)
def test_the_same_birds_claim_the_same_perches(scene, count):
    sim = start({"flock.count": count, "dt": 0.05, "predators.count": 0, "perching.radius": 30}, scene)
    sim.step(3)
    sim.set("perching.stop_mode", True)
    claims = 0
    for before, ours, theirs in both_ways(sim, 4):
        ours, theirs = ours.population.birds("flock"), theirs.population.birds("flock")
        claims += np.count_nonzero(ours["perch"] != before["perch"])
        assert ours["perch"].tolist() == theirs["perch"].tolist()
        assert ours["gives_up_at"] == pytest.approx(theirs["gives_up_at"], rel=1e-5)
    assert claims >= 8


@pytest.mark.parametrize("boundary", ["walls", "wrap"])
def test_strikes_hit_the_same_birds(boundary):
    hunters = {"count": 12, "catches": True, "flee_weight": 0}
    sim = start(
        {"flock.count": 120, "dt": 0.1, "predators": hunters, "world": {"size": [20] * 3, "boundary": boundary}}
    )
    for _, ours, theirs in both_ways(sim, 20):
        assert [each[:6] for each in ours.attacks] == [each[:6] for each in theirs.attacks]
        assert np.allclose([each[6:] for each in ours.attacks], [each[6:] for each in theirs.attacks], atol=1e-3)
    assert len(sim.frame.attacks) >= 5


@pytest.mark.parametrize("engine", ["numba", "numpy"])
@pytest.mark.parametrize(
    ("boundary", "xs", "expected"),
    [
        ("open", [-9, 9, 6], 2),
        ("wrap", [-9, 9, 8, -8], 10),
        ("wrap", [9.5, -7.5], -9),
        ("wrap", [-9.5, 7.5], 9),
        ("wrap", [1, 2, 3] * 5, 2),
        ("wrap", [9, 9, 9, -6], 9 + 20 * np.arctan(1 / 3) / (2 * np.pi)),  # the last is a quarter turn on
        ("wrap", [0, 0, 0, 5], 20 * np.arctan(1 / 3) / (2 * np.pi)),
        ("wrap", [-9, -9, -9, 6], -9 - 20 * np.arctan(1 / 3) / (2 * np.pi)),
    ],
)
def test_the_centre_is_the_mean_or_across_a_seam_the_circular_one(engine, boundary, xs, expected):
    @flock3d.behavior(state={"middle": (0, 0, 0)})
    def remembers(bird):
        bird.set(middle=bird.center_of())

    changes = {"engine": engine, "world": {"size": [20] * 3, "boundary": boundary}, "behaviors.remembers": {}}
    sim = start(BARE | {"world.size": [20] * 3} | changes, positions=[[x, 7, -3] for x in xs])
    sim.step()
    offset = sim.frame.birds.channels["middle"][0] - (expected, 7, -3)
    assert sim.frame.world.box.minimum_image(offset[:, None]) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("boundary", ["walls", "wrap"])
def test_searches_that_share_a_broad_phase_each_find_their_own(boundary):
    names = ("small", "large", "own", "terns", "some")

    @flock3d.behavior(state=dict.fromkeys(names[:4], 0.0), priority=60)
    def counts(bird):
        radii = {"small": 2, "large": 11, "own": 1 + 14 * bird.trait(0)}
        bird.set(terns=bird.neighbors(radius=8, of="terns").count)
        bird.set(**{name: bird.neighbors(radius=radius).count for name, radius in radii.items()})

    @flock3d.behavior(state={"some": 0.0}, priority=61, when=lambda bird: bird.id % 3 == 0)
    def counts_for_some(bird):
        bird.set(some=bird.neighbors(radius=5).count)

    changes = {"flock.count": 700, "world.boundary": boundary, "species.terns": {"count": 300, "joins": ["flock"]}}
    sim = start(changes | {"behaviors": {"counts": {}, "counts_for_some": {}}})
    sim.step(9)
    for _, ours, theirs in both_ways(sim, 2):
        for name in names:
            assert ours.population.birds("flock")[name].tolist() == theirs.population.birds("flock")[name].tolist()
