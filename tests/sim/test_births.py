"""Births and deaths."""

import copy
from dataclasses import replace

import numpy as np
import pytest

from flock3d import Flock3DError, State, behavior, vec
from flock3d.sim import planner
from flock3d.sim.advance import prepare
from flock3d.sim.frame import interpolate_frames
from flock3d.sim.step import step
from flock3d.sim.timeline import Timeline
from tests.helpers import ENGINES, bits, fly, frames, start


def define_life():
    @behavior(state={"age": 0.0, "gene": (0, 0, 0), "census": (0, 0, 0)}, states=tuple(State))
    def life(bird, births=0.02, deaths=0.02):
        near = bird.neighbors(nearest=2)
        kin = bird.kin_of()
        bird.set(age=bird.age + bird.dt, census=vec(kin.count, kin.first_id, bird.random_other().id))
        if bird.random() < births:
            bird.spawn(age=0, gene=bird.gene + near.mean(near.offset) + bird.center_of())
        bird.remove(bird.random() < deaths)


def living(changes=None, scene="boids"):
    return start({"behaviors.life": {}, "flock.count": 60} | (changes or {}), scene)


@ENGINES
def test_a_child_is_its_parent_as_the_step_leaves_it_but_for_what_is_given(engine):
    @behavior(state={"energy": 8.0, "generation": 0.0})
    def divide(bird):
        bird.set(energy=bird.energy / 2)
        bird.spawn((bird.id == 1) | (bird.id == 3), generation=bird.generation + 1)
        bird.remove(bird.id == 0)

    sim = start({"behaviors.divide": {}, "flock.count": 3, "engine": engine}, "blank")
    assert sim.frame.birds.channels["parent"].tolist() == [-1] * 3
    birds = fly(sim, 1 / 60).birds
    assert birds.ids.tolist() == [1, 2, 3]
    assert {name: values.tolist() for name, values in birds.channels.items()} == {
        "energy": [4, 4, 4],
        "generation": [0, 0, 1],
        "parent": [-1, -1, 1],
    }
    assert np.array_equal(birds.positions[2], birds.positions[0])
    assert np.array_equal(birds.velocities[2], birds.velocities[0])
    birds = fly(sim, 1 / 60).birds
    assert birds.ids.tolist() == [1, 2, 3, 4, 5]
    assert birds.channels["parent"].tolist() == [-1, -1, 1, 1, 3]
    assert birds.channels["generation"].tolist() == [0, 0, 1, 1, 2]


@ENGINES
def test_a_bird_can_die_as_it_has_several_children_and_ids_follow_the_parents(engine):
    @behavior(state={"side": 0.0})
    def fission(bird):
        bird.spawn(side=-1)
        bird.spawn(side=bird.parent + 10)
        bird.remove()

    birds = fly(start({"behaviors.fission": {}, "flock.count": 2, "engine": engine}, "blank"), 2 / 60).birds
    assert birds.ids.tolist() == list(range(6, 14))
    assert birds.channels["parent"].tolist() == [2, 2, 3, 3, 4, 4, 5, 5]
    assert birds.channels["side"].tolist() == [-1, 10, -1, 10, -1, 11, -1, 11]


def test_the_mean_count_grows_as_in_a_branching_process():
    define_life()
    sim = living({"behaviors.life": {"births": 0.03, "deaths": 0.01}, "flock.count": 2000}, "blank")
    assert len(fly(sim, 1).birds) == pytest.approx(2000 * 1.02**60, rel=0.08)


BUSY = {
    "a hawk that catches, and a tree": ("meadow", {"predators.catches": True, "perching.stop_mode": True}),
    "a delay, wrapped": ("boids", {"perception.delay": 0.1, "world.boundary": "wrap"}),
    "growth": ("boids", {"behaviors.life.births": 0.04, "flock.count": 20}),
    "species that die out": (
        "boids",
        {
            "species.few": {"count": 6, "behaviors.life.deaths": 0.06, "joins": ["flock"]},
            "predators": {"count": 4, "behaviors.life": {"births": 0.01, "deaths": 0.04}},
        },
    ),
}


@pytest.mark.parametrize("case", BUSY)
def test_the_bits_do_not_depend_on_how_steps_are_grouped_nor_on_the_room_in_the_table(case):
    define_life()
    scene, changes = BUSY[case]
    at_once = living(changes, scene)
    singly = copy.copy(at_once)
    at_once.step(150)
    for count in range(150):
        singly.step()
        if count % 7 == 0:
            run = singly._run
            roomy = run.population.with_room(tuple(len(each) + 5 * count for each in run.population.table.groups))
            singly._state = replace(singly._state, runs=(replace(run, population=roomy, plan=None),))
    assert singly.frame.birds.ids.max() > 200
    assert bits(at_once.frame) == bits(singly.frame)


def test_the_compiled_births_leave_the_same_rows_as_the_reference():
    define_life()
    sim = living({"species.few.count": 9, "behaviors.life": {"births": 0.2, "deaths": 0.2}}, "blank")
    for _ in range(20):
        run = prepare(sim._run)
        expected = step(run, run.plan).population
        sim.step()
        found = sim._run.population
        for ours, theirs in zip(found.table.groups, expected.table.groups, strict=True):
            for name in expected.table.dtypes:
                assert found.table.take(name, ours) == pytest.approx(expected.table.take(name, theirs), abs=1e-3), name


def test_what_a_rule_reads_of_the_others_is_of_those_alive_at_that_step():
    define_life()
    sim = living({"behaviors.life.deaths": 0.05}, "blank")
    before = fly(copy.copy(sim), 29 / 60).birds
    count, first_id, drawn = fly(sim, 30 / 60).birds.channels["census"].T
    assert set(count) == {len(before)}
    assert set(first_id) == {before.ids[0]}
    assert set(drawn) <= set(before.ids)


def test_a_rules_own_on_sees_every_change_of_the_count():
    @behavior(on=lambda context: context.kin["flock"].count < 10)
    def breed(bird):
        bird.spawn(bird.id == 0)

    assert len(fly(start({"behaviors.breed": {}, "flock.count": 3}, "blank"), 1).birds) == 10


def test_other_settings_leave_the_population_alone_and_the_count_changes_it_by_the_difference():
    define_life()
    sim = living({"behaviors.life.births": 0.04})
    before = fly(sim, 1).birds
    assert len(before) > 100
    sim.set({"cohesion.weight": 2, "world.size": [70, 40, 70], "predators.count": 1, "engine": "numpy"})
    assert np.array_equal(sim.frame.birds.ids, before.ids)
    assert np.array_equal(sim.frame.birds.channels["parent"], before.channels["parent"])
    sim.set("flock.count", 65)
    assert sim.frame.birds.channels["parent"][len(before) :].tolist() == [-1] * 5
    assert sim.frame.birds.ids[len(before)] > sim.frame.predators.ids[0] > before.ids[-1]
    sim.step()
    sim.reset()
    assert len(sim.frame.birds) == 65


def test_takes_and_rewinding_replay_births_exactly(tmp_path):
    define_life()
    sim = Timeline(living().scene)
    middle = bits(fly(sim, 39 / 60))
    sim.step()
    sim.set({"behaviors.life.births": 0.05, "flock.count": 70})
    sim.step(45)
    end = bits(sim.frame)
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 85 / 60)) == end
    sim.seek(39 / 60)
    assert bits(sim.frame) == middle
    sim.seek(85 / 60)
    assert bits(sim.frame) == end


def test_a_flock_can_die_out_and_the_run_goes_on():
    define_life()
    sim = living({"behaviors.life.deaths": 0.5, "predators.count": 1, "look.selected": 3})
    frame = fly(sim, 2)
    assert (len(frame.birds), len(frame.predators), frame.time) == (0, 1, pytest.approx(2))


def test_no_two_birds_share_a_perch_though_perched_ones_have_children():
    define_life()
    sim = living({"perching.stop_mode": True, "behaviors.life": {"births": 0, "deaths": 0}}, "meadow")
    parents = fly(sim, 12).birds
    sim.set("behaviors.life.births", 1)
    birds = fly(sim, 1 / 60).birds
    assert (parents.states == State.PERCHED).sum() > 20
    assert State.PERCHED not in birds.states[len(parents) :]
    perches = sim._run.population.birds("flock")["perch"]
    assert len(set(perches[perches >= 0])) == (perches >= 0).sum()


@pytest.mark.parametrize("engine", ["numba", "numpy"])
def test_growth_past_the_limit_is_an_error_and_the_run_stays_at_its_last_step(engine, monkeypatch):
    monkeypatch.setattr(planner, "MAX_BIRDS", 1000)

    @behavior
    def double(bird):
        bird.spawn()

    sim = start({"behaviors.double": {}, "flock.count": 1, "engine": engine}, "blank")
    with pytest.raises(Flock3DError, match=r"the rule double would make 1,024 birds at 0.166667 s, and the limit"):
        sim.step(100)
    assert len(sim.frame.birds) == 512


def test_between_two_steps_the_survivors_are_interpolated_and_a_child_waits_at_its_birthplace():
    define_life()
    before, after = frames(living({"behaviors.life": {"births": 0.3, "deaths": 0.3}}), 1 / 60)
    halfway = interpolate_frames(before, after, 0.5).birds
    is_old = np.isin(halfway.ids, before.birds.ids)
    assert 0 < is_old.sum() < len(before.birds)
    expected = after.birds.positions - is_old[:, None] * after.birds.velocities / 120
    assert halfway.positions == pytest.approx(expected, abs=1e-4)


def test_a_wrong_birth_names_its_line():
    @behavior(state={"gene": 0.0})
    def breed(bird, way="nan"):
        if way == "position":
            bird.spawn(position=bird.position)
        bird.spawn(bird.id == (1 if way == "harmless" else 0), gene=1 / bird.id)

    assert len(fly(start({"behaviors.breed.way": "harmless", "flock.count": 2}), 1 / 60).birds) == 3
    for changes, scene, message in [
        ({"behaviors.breed.way": "nan"}, "boids", "gene=1 / bird.id.*NaN or infinity"),
        ({"behaviors.breed.way": "position"}, "boids", "only flight can change"),
        ({"behaviors.breed": {}}, "notebook", "letters of a text cannot be born"),
    ]:
        with pytest.raises(Flock3DError, match=message):
            start(changes, scene).step()
