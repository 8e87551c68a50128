"""A user's rule can read and request all that a built-in behaviour can, and write nothing else."""

import copy
import inspect
import types

import numpy as np
import pytest

from flock3d import Flock3DError, Kin, State, behavior, setting, vec
from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import RENAMED, registered, registered_behaviors, settings_of
from flock3d.behaviors.views import Neighbors
from flock3d.core.declarations import declarations
from tests.helpers import BARE, ENGINES, MIDAIR, ROOT, bits, fly, in_a_row, perched, staged, start


def read(sim, expression, species="flock"):
    """A vector that a rule computes for each bird, (N, 3)."""

    @behavior(state={"result": (0, 0, 0)})
    def reader(bird):
        bird.set(result=expression(bird))

    sim.set("behaviors.reader.enabled", True)
    sim.step()
    return sim.frame.species[species].channels["result"]


@pytest.mark.parametrize(
    ("name", "scene", "changes"),
    [
        ("walls", "boids", {}),
        ("escape", "meadow", {"predators.flee_radius": 40}),
        ("force_field", "tower", {"avoidance.method": "field"}),
    ],
)
def test_a_built_in_behaviours_code_flies_the_same_bits_as_a_users_rule(name, scene, changes):
    built_in = registered()[name]
    function = types.FunctionType(built_in.function.__code__, built_in.function.__globals__, f"{name}_too")
    function.__module__ = __name__
    options = {key: getattr(built_in, key) for key in ("priority", "when", "states", "on")}
    behavior(**options)(function)

    @behavior(replaces=name)
    def without(bird):
        return vec(0, 0, 0)

    sim = start({"flock.count": 100} | changes, scene)
    fly(sim, 2)

    def next_step(*rules):
        branch = copy.copy(sim)
        branch.set({"engine": "numpy"} | {f"behaviors.{rule}.enabled": True for rule in rules})
        branch.step()
        return branch.frame.birds.velocities.tobytes()

    assert next_step("without", f"{name}_too") == next_step() != next_step("without")


def test_every_public_name_of_a_bird_is_in_the_manual():
    manual = (ROOT / "docs" / "rules.md").read_text("utf-8")
    names = {name for name in (*dir(Bird), *dir(Neighbors)) if not name.startswith("_")}
    assert {name for name in names if f"`{name}" not in manual and f".{name}" not in manual} == set()


@ENGINES
def test_a_rule_reads_its_limits_the_box_centres_and_another_bird(engine):
    def row():
        return in_a_row([0, 2, 10], {"engine": engine})

    limits = read(row(), lambda bird: vec(bird.limits.max_speed, bird.limits.wingspan, bird.box.high.x))
    np.testing.assert_allclose(limits, [[13, 0.8, 1000]] * 3)
    np.testing.assert_allclose(read(row(), lambda bird: bird.center_of()), [MIDAIR + np.array([4, 0, 0])] * 3)
    assert read(row(), lambda bird: bird.other(2).offset)[:, 0].tolist() == [10, 8, 0]
    assert read(row(), lambda bird: vec(bird.other(7).id == 7, 0, 0))[:, 0].tolist() == [0, 0, 0]


def test_a_rule_reads_its_kin_and_species_with_no_birds_give_zeros():
    def hunters(bird):
        kin = bird.kin_of(Kin.HUNTERS)
        return vec(kin.count, kin.first_id, bird.center_of(Kin.HUNTERS).x)

    assert read(staged([[0, 0, 0]], [[20, 0, 0], [40, 0, 0]]), hunters).tolist() == [[2, 1, 30]]
    assert read(in_a_row([0], {}), hunters).tolist() == [[0, -1, 0]]


def test_a_rule_reads_the_solids_and_the_meshes():
    def gaps(bird):
        solids = bird.solids_near(bird.position, 10)
        return vec(solids.count, solids.min(solids.radius), bird.nearest_surface(bird.position, 5).distance == np.inf)

    sim = in_a_row([0, 30], {"obstacles": [{"center": MIDAIR + np.array([8, 0, 0]), "radius": 3}]})
    assert read(sim, gaps).tolist() == [[1, 3, 1], [0, 0, 1]]


def test_a_rule_can_take_perched_birds_off_but_cannot_push_them_along():
    @behavior(states=State.PERCHED)
    def fidget(bird, leaves: bool = False):
        bird.take_off(leaves & (bird.id % 2 == 0))
        return vec(20, 0, 0)

    sim = start({"perching": {"stop_mode": True, "min_rest": 1000}, "behaviors.fidget": {}}, "pole")
    before = fly(sim, 15)
    sitting = perched(before)
    assert sitting.sum() > 5
    assert np.array_equal(fly(sim, 1).birds.positions[sitting], before.birds.positions[sitting])
    sim.set("behaviors.fidget.leaves", True)
    sim.step()
    is_even = before.birds.ids % 2 == 0
    assert (sim.frame.birds.states[sitting & is_even] == State.TAKING_OFF).all()
    assert perched(sim.frame)[sitting & ~is_even].all()


def test_requests_to_land_and_take_off_do_nothing_where_there_are_no_perches():
    @behavior
    def restless(bird):
        bird.take_off(True)
        bird.land_at_home()

    assert bits(fly(in_a_row([0, 3], {"behaviors.restless": {}}), 0.2)) == bits(fly(in_a_row([0, 3], {}), 0.2))


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda bird: bird.batch.write(position=0), "a bird has no 'batch'"),
        (lambda bird: bird.neighbors(radius=1).batch, "a bird has no 'batch'"),
        (lambda bird: bird.steered("velocity"), "a bird has no 'steered'"),
        (lambda bird: bird.set(state=2), "only flight can change"),
        (lambda bird: bird.set(may_land_at=0), "does not declare"),
        (lambda bird: setattr(bird, "perch", 3), "assigns to bird.perch"),
        (lambda bird: bird.take_off(bird.neighbors(radius=1).id > 0), "a value for each neighbour"),
        (lambda bird: [bird.take_off(True), bird.take_off(False)], "twice"),
        (lambda bird: bird.center_of("terns"), "no species 'terns'"),
    ],
)
def test_a_rule_cannot_write_what_the_step_owns(attempt, advice):
    with pytest.raises(Flock3DError, match=advice):
        read(in_a_row([0], {}), attempt)


def test_on_leaves_a_rule_out_of_the_scenes_that_do_not_need_it():
    @behavior(on=lambda context: context.has_solids)
    def sink(bird, strength: float = 6.0):
        return vec(0, -strength, 0)

    assert fly(in_a_row([0], {"behaviors.sink": {}}), 0.1).birds.velocities[0, 1] == 0
    assert fly(in_a_row([0], {"behaviors.sink": {}, "obstacles": [{}]}), 0.1).birds.velocities[0, 1] < -0.5


def test_a_setting_has_its_help_unit_and_range():
    @behavior
    def lift(bird, strength=setting(2, "How hard it rises.", unit="m/s²", within=(0, 5))):
        return vec(0, strength, 0)

    declared = declarations(settings_of(Behavior, "lift"))["strength"]
    assert (declared.help, declared.meta.unit, declared.meta.slider) == ("How hard it rises.", "m/s²", (0, 5))
    assert start(BARE | {"behaviors.lift.strength": 4.5}).scene.get("behaviors.lift.strength") == 4.5
    with pytest.raises(Flock3DError, match="from 0 to 5 m/s²"):
        start({"behaviors.lift.strength": 6})


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        (setting(9, within=(0, 5)), "the default of its argument 'strength' is not within"),
        (setting((0, 9, 0), within=(0, 5)), "the default of"),
        (setting(1, within=(0, 5), slider=(0, 6)), "the slider of"),
        (setting(1, within=(5, 0)), "the lower first"),
        (setting(1, slider=4), "two finite numbers"),
        (setting("up", within=(0, 5)), "not a number"),
    ],
)
def test_a_setting_that_contradicts_itself_is_refused(declared, cause):
    def lift(bird, strength=declared):
        return vec(0, 1, 0)

    with pytest.raises(Flock3DError, match=cause):
        behavior(lift)


def test_every_renamed_behaviour_leads_to_one_that_exists():
    assert set(RENAMED.values()) <= registered().keys()
    assert not RENAMED.keys() & registered().keys()


def test_no_built_in_behaviour_reads_a_private_attribute_of_the_bird():
    for each in registered_behaviors():
        assert "bird._" not in inspect.getsource(inspect.getmodule(each.function)), each.name
