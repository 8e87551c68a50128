import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, State
from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.behaviors.flocking.separation import SEPARATION_GAIN
from flock3d.scene.world.perches import STANDING_HEIGHT
from flock3d.sim.timeline import Timeline
from tests.helpers import (
    CALM,
    MIDAIR,
    NO_RULES,
    ROOMY,
    arrays_of,
    bits,
    degrees_between,
    fly,
    frames,
    norm,
    only,
    start,
)


def pushes(apart, terns, changes):
    """Along x, on one bird and on one tern so far from it."""
    place = {"positions": [MIDAIR + np.array([apart, 0, 0])], "velocity": [0, 0, 8]}
    sim = start(
        CALM | ROOMY | changes | {"species.terns": {"count": 1, "start": place} | terns}, "boids", [MIDAIR], [[0, 0, 8]]
    )
    sim.step()
    return [sim.frame.species[name].velocities[0, 0] / sim.scene.dt for name in ("flock", "terns")]


def test_species_that_join_flock_together_both_ways_each_by_its_own_settings():
    assert pushes(4, {}, only("cohesion")) == [0, 0]
    joined = pushes(4, {"joins": ["flock"], "cohesion.weight": 2}, only("cohesion"))
    assert joined == pytest.approx([4 * COHESION_GAIN, -8 * COHESION_GAIN], rel=0.01)


def test_strangers_only_keep_their_distance():
    assert pushes(2, {}, {}) == pytest.approx([-SEPARATION_GAIN / 2, SEPARATION_GAIN / 2], rel=0.01)


def test_the_hunted_flee_by_their_hunters_radius_and_weight():
    hunter = {"hunts": ["flock"], "flee_radius": 10, "flee_weight": 0.5}
    fleeing, chasing = pushes(5, hunter, NO_RULES)
    assert fleeing == pytest.approx(-0.5 * 40 * (1 - 5 / 10), rel=0.01)
    assert chasing < -10
    assert pushes(5, hunter | {"flee_radius": 4}, NO_RULES)[0] == 0


def test_what_a_species_leaves_out_is_the_scenes_and_follows_it():
    sim = start({"species.terns": {"count": 5, "cohesion.radius": 4}})
    sim.set({"cohesion": {"radius": 7, "weight": 2}, "flock.max_speed": 20})
    assert [sim.scene.get(f"species.terns.{key}") for key in ("cohesion.radius", "cohesion.weight", "max_speed")] == [
        4,
        2,
        20,
    ]
    sim.set({"species.terns.cohesion.radius": None, "species.terns.goal.position.1": 3})
    assert (sim.scene.get("species.terns.cohesion.radius"), sim.scene.get("species.terns.goal.position")) == (
        7,
        (0, 3, 0),
    )


@pytest.mark.parametrize("scene", ["boids", "mixed"])
def test_a_predator_that_the_birds_ignore_does_not_change_their_flight(scene):
    ignored = {"predators": {"flee_weight": 0, "hunts": ["all"]}, "flock.count": 100}
    alone, hunted = (fly(start(ignored | {"predators.count": count}, scene), 5) for count in (0, 2))
    for name in alone.species.keys() - {"predators"}:
        assert all(map(np.array_equal, arrays_of(alone.species[name]), arrays_of(hunted.species[name])))


def test_variation_spreads_size_and_speed_for_life_within_the_limits():
    sim = start(CALM | ROOMY | NO_RULES | {"flock.variation": 0.25, "flock.max_speed": 9.5, "dt": 0.1})
    early, late = (norm(fly(sim, 8).birds.velocities) for _ in range(2))
    assert late == pytest.approx(early, abs=0.05)
    assert (late.min(), np.median(late), late.max()) == pytest.approx((6, 8, 9.5), abs=0.05)
    spans = sim.frame.birds.wingspans(sim.frame.groups[0][1])
    assert (spans.min(), spans.max()) == pytest.approx((0.6, 1.0), abs=0.01)


@pytest.mark.parametrize("velocity", [[0, 0, 8], [-8, 0, 0]])
def test_a_goal_direction_turns_a_bird_that_way_and_makes_it_no_faster(velocity):
    sim = start(CALM | ROOMY | {"goal": {"weight": 2, "direction": [3, 0, 0]}}, "boids", [MIDAIR], [velocity])
    assert fly(sim, 10).birds.velocities[0] == pytest.approx([8, 0, 0], abs=0.15)


def test_species_added_changed_and_removed_in_flight_rewind_and_replay(tmp_path):
    sim, seen = Timeline(flock3d.load_scene("boids", {"flock.count": 30, "predators.count": 1})), set()
    for change in (
        {"species.terns": {"count": 12, "joins": ["flock"]}},
        {"species.skuas": {"count": 2, "hunts": ["terns"], "style": "falcon"}, "flock.count": 40},
        {"species.terns.count": 7, "species.terns.alignment.weight": 3},
        {"species.skuas": None},
    ):
        fly(sim, 0.4)
        sim.set(change)
        seen |= {(id, name) for name, birds in sim.frame.species.items() for id in birds.ids}
    end = fly(sim, 0.4)
    assert {name: len(birds) for name, birds in end.species.items()} == {"flock": 40, "terns": 7, "predators": 1}
    assert len(seen) == len(dict(seen)) == 55
    sim.save(tmp_path / "take.toml")
    sim.seek(0.9)
    assert "skuas" in sim.frame.species
    assert bits(fly(sim, 1.1)) == bits(end) == bits(fly(start(scene=tmp_path / "take.toml"), 2))


def test_sixteen_species_fly_and_a_seventeenth_is_refused():
    sim = start({"flock.count": 5} | {f"species.kind{n}": {"joins": ["all"], "count": n} for n in range(16)})
    assert sum(map(len, fly(sim, 0.2).species.values())) == 125
    with pytest.raises(Flock3DError, match="limit of 16"):
        sim.set("species.one_more.count", 1)


def test_each_species_perches_by_its_own_settings_with_its_feet_on_the_pole():
    others = {"terns": {"count": 8, "model.size": 0.4}, "swifts": {"count": 8, "perching.stop_mode": False}}
    frame = fly(start({"flock.count": 8, "perching.stop_mode": True, "dt": 0.05, "species": others}, "pole"), 12)
    heights = {name: birds.positions[birds.states == State.PERCHED, 1] for name, birds in frame.species.items()}
    assert [len(heights[name]) > 3 for name in ("flock", "terns", "swifts")] == [True, True, False]
    lower = STANDING_HEIGHT * (frame.scene.flock.model.size - 0.4)
    assert heights["terns"] == pytest.approx(heights["flock"][0] - lower, abs=1e-4)


def test_a_species_is_measured_by_name():
    sim = start({"flock.count": 200, "species.terns": {"count": 200, "start.velocity": [5, 0, 0]}})
    speeds = [flock3d.measure(sim.frame, species=name).mean_speed for name in (None, "terns", "all")]
    assert speeds == pytest.approx([8, 5, 6.5])
    with pytest.raises(Flock3DError, match="no species 'tern'"):
        flock3d.measure(sim.frame, species="tern")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"species.terns.cout": 3}, "did you mean 'species.terns.count'"),
        ({"species.terns.cohesion.radius": -1}, "species.terns.cohesion.radius = -1 is not allowed"),
        ({"species.terns.min_speed": 50}, "species.terns: min_speed"),
        ({"species.terns.joins": ["flok"]}, "joins of terns must name species.*'flok'"),
        ({"species.terns.hunts": "flock"}, "a list of names"),
        ({"species.flock.count": 3}, "cannot be named 'flock'"),
        ({"species.=sum(1).count": 3}, "cannot be named"),
        ({"species.terns": 3}, "a table of keys"),
        ({"species.terns.count": 1_000_000}, "together must have at most"),
    ],
)
def test_a_species_that_cannot_be_is_refused(changes, cause):
    with pytest.raises(Flock3DError, match=cause):
        flock3d.load_scene("boids", changes)


def test_in_the_mixed_flock_the_kinds_mingle_and_only_the_starlings_keep_from_the_hawk():
    close, mingled = {"flock": [], "pigeons": []}, []
    for frame in list(frames(start({"dt": 1 / 30}, "mixed"), 40, every=10))[15:]:
        for name, shares in close.items():
            shares.append(np.mean(norm(frame.species[name].positions - frame.predators.positions) < 4))
        mingled.append(norm(frame.species["pigeons"].positions[:, None] - frame.birds.positions).min(axis=1).mean())
    assert np.mean(close["pigeons"]) > 3 * np.mean(close["flock"])
    assert np.mean(mingled) < 4


@pytest.mark.parametrize("direction", [[1, 0, 0], [0, 0, -1]])
def test_a_few_informed_birds_steer_a_naive_group(direction):
    def course(weight, seed):
        goal = {"weight": weight, "direction": direction}
        frame = fly(start({"species.informed.goal": goal, "seed": seed}, "informed"), 40)
        assert flock3d.measure(frame).group_count == 1
        return degrees_between(frame.birds.velocities.mean(axis=0), direction)

    assert max(course(3, seed) for seed in (1, 2, 3)) < 15
    assert max(course(0, seed) for seed in (1, 2, 3)) > 60
