"""Rules that a user writes."""

import copy
import math

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, behavior, vec
from flock3d.behaviors.cohesion import COHESION_GAIN
from flock3d.sim.timeline import Timeline
from tests.helpers import CALM, ENGINES, MIDAIR, NO_RULES, ROOMY, bits, first_push, fly, start

DICE = np.random.default_rng(1)
BARE = CALM | ROOMY | NO_RULES | {"flock.realism": 0}


def in_a_row(xs, changes):
    return start(BARE | changes, positions=MIDAIR + np.outer(xs, [1, 0, 0]), velocities=[[0, 0, 8]] * len(xs))


def define_alarm():
    @behavior(state={"alarm": 0.0})
    def dive(bird, strength: float = 5.0, radius: float = 3.0):
        near = bird.neighbors(radius=radius)
        bird.set(alarm=np.maximum(0.99 * bird.alarm, 0.9 * near.max(near.alarm)))
        return strength * bird.alarm * vec(0, -1, 0)


@ENGINES
def test_an_alarm_passes_one_neighbour_a_step_and_is_acted_on_from_the_next(engine):
    define_alarm()
    sim = in_a_row([0, 2, 4, 9], {"behaviors.dive.strength": 8, "engine": engine})
    assert sim.frame.birds.channels["alarm"].tolist() == [0] * 4
    sim.set_state(alarm=np.arange(4) == 0)
    assert first_push(sim)[:, 1] == pytest.approx([-8, 0, 0, 0], abs=0.01)
    assert sim.frame.birds.channels["alarm"] == pytest.approx([0.99, 0.9, 0, 0])
    assert first_push(sim)[:, 1] == pytest.approx([-7.92, -7.2, 0, 0], abs=0.01)
    assert sim.frame.birds.channels["alarm"] == pytest.approx([0.9801, 0.891, 0.81, 0])


@ENGINES
def test_any_expression_can_be_reduced_over_neighbours_and_a_lone_bird_gets_zero(engine):
    @behavior(state={"seen": 9, "pull": (9, 9, 9), "closest": 9, "eldest": 9, "spread": 9, "next_id": 9})
    def survey(bird):
        near, nearest = bird.neighbors(radius=5), bird.neighbors(nearest=1)
        bird.set(seen=near.count, pull=near.sum(near.offset / near.distance**2), closest=near.min(near.distance))
        bird.set(eldest=near.max(-near.id), next_id=nearest.sum(nearest.id))
        bird.set(spread=near.mean((near.distance - near.mean(near.distance)) ** 2))

    channels = fly(in_a_row([0, 1, -4, 30], {"behaviors.survey": {}, "engine": engine}), 1 / 60).birds.channels
    expected = {"seen": 2, "pull": [0.75, 0, 0], "closest": 1, "eldest": -1, "spread": 2.25, "next_id": 1}
    for name, value in expected.items():
        assert channels[name][0] == pytest.approx(value)
        assert channels[name][3] == pytest.approx(1 if name == "next_id" else np.zeros_like(value))


@ENGINES
def test_neighbours_are_seen_across_a_seam_but_not_in_the_blind_cone(engine):
    @behavior(state={"seen": 0})
    def survey(bird):
        bird.set(seen=bird.neighbors(radius=3).count)

    changes = BARE | {"behaviors.survey": {}, "engine": engine, "world.boundary": "wrap", "perception.blind_angle": 90}
    sim = start(changes, positions=[[0, 9, 999], [0, 9, -999]], velocities=[[0, 0, 8]] * 2)
    assert fly(sim, 1 / 60).birds.channels["seen"].tolist() == [1, 0]


def test_a_copy_of_a_built_in_rule_in_its_place_flies_the_same_bits():
    @behavior(replaces="cohesion", priority=38)
    def my_cohesion(bird, weight: float = 1.0, radius: float = 9.0):
        near = bird.neighbors(radius=radius)
        return weight * COHESION_GAIN * near.mean(near.offset)

    assert bits(fly(start({"behaviors.my_cohesion": {}}), 1)) == bits(fly(start(), 1))


@ENGINES
def test_a_guard_picks_the_birds_concerned_and_only_they_lose_what_is_replaced(engine):
    @behavior(when=lambda bird, below: bird.id < below, replaces="goal")
    def rebel(bird, below: int = 1):
        return 0, 3, 0

    sim = in_a_row([0, 20], {"behaviors.rebel": {}, "goal": {"weight": 1, "direction": [1, 0, 0]}, "engine": engine})
    assert first_push(sim) == pytest.approx(np.array([[0, 3, 0], [4, 0, 0]]), abs=0.03)


def test_random_numbers_are_even_and_new_for_each_bird_step_call_and_seed():
    @behavior(state={"draws": (0, 0, 0)})
    def dice(bird):
        bird.set(draws=vec(bird.random(), bird.random(), bird.random()))

    sim, other = (start({"behaviors.dice": {}, "flock.count": 3000, "seed": seed}, "control") for seed in (1, 2))
    draws = np.hstack([fly(each, 1 / 60).birds.channels["draws"] for each in (sim, sim, other)])
    assert np.histogram(draws, 10, (0, 1))[0] == pytest.approx(2700, rel=0.07)
    assert np.corrcoef(np.hstack([draws[1:], draws[:-1]]).T) == pytest.approx(np.eye(18), abs=0.07)


def test_arguments_are_settings_that_events_change_and_a_take_keeps_with_the_state_that_was_set(tmp_path):
    define_alarm()
    events = [{"time": 0.3, "set": {"behaviors.dive.radius": 6}}]
    sim = Timeline(flock3d.load_scene("boids", {"flock.count": 50, "behaviors.dive": {}, "events": events}))
    fly(sim, 0.1)
    sim.set_state(alarm=np.arange(50) == 0, velocities=sim.frame.birds.velocities[::-1])
    sim.set({"behaviors.dive.strength": "9", "flock.count": 60})
    end = fly(sim, 1)
    assert (sim.scene.get("behaviors.dive.radius"), sim.scene.get("behaviors.dive.strength")) == (6, 9)
    assert np.count_nonzero(end.birds.channels["alarm"]) > 10
    sim.save(tmp_path / "take.toml")
    sim.seek(0)
    assert bits(fly(sim, 1.1)) == bits(end) == bits(fly(start(scene=tmp_path / "take.toml"), 1.1))


def test_an_argument_is_a_whole_number_only_if_it_is_annotated_so():
    @flock3d.behavior
    def rise(bird, lift=12, friends: int = 7):
        return None

    assert flock3d.load_scene("boids", {"behaviors.rise.lift": 2.5}).get("behaviors.rise.lift") == 2.5
    with pytest.raises(flock3d.Flock3DError, match="use a whole number"):
        flock3d.load_scene("boids", {"behaviors.rise.friends": 2.5})


def test_a_rule_is_off_until_it_is_named_and_can_be_off_for_one_species():
    @behavior
    def sink(bird):
        return vec(0, -2, 0)

    assert not first_push(in_a_row([0], {})).any()
    terns = {"count": 1, "behaviors.sink.enabled": False, "start.velocity": [0, 0, 8]}
    sim = in_a_row([0], {"behaviors.sink.enabled": True, "species.terns": terns})
    sim.step()
    assert sim.frame.birds.velocities[0, 1] < 0 == sim.frame.species["terns"].velocities[0, 1]


def branches(bird):
    if bird.speed > 3:  # here
        return vec(0, 1, 0)
    return vec(0, 0, 0)


def uses_math(bird):
    sine = math.sin(bird.time)  # here
    return vec(0, sine, 0)


def raises(bird):
    push = {}["up"]  # here
    return push * bird.up


def misspells(bird):
    return bird.velocty  # here


def does_not_reduce(bird):
    near = bird.neighbors(radius=3)
    return near.offset  # here


def returns_a_number(bird):
    return bird.speed  # here


def sets_what_it_lacks(bird):
    bird.set(alarm=1)
    return bird.up  # here


def assigns(bird):
    bird.velocity = vec(0, 0, 1)  # here


def asks_for_strangers(bird):
    near = bird.neighbors(radius=3, of="terns")  # here
    return near.mean(near.offset)


def sorts(bird):
    return np.sort(bird.velocity)  # here


def loops(bird):
    return sum(each.offset for each in bird.neighbors(radius=3))  # here


def averages_in_numpy(bird):
    return np.mean(bird.neighbors(radius=3).offset, axis=0)  # here


def draws_in_numpy(bird):
    return DICE.normal(size=3)  # here


def divides_by_zero(bird):
    near = bird.neighbors(radius=1e-3)
    mean = near.sum(near.offset) / near.count  # here
    return 2 * mean


@ENGINES
@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (branches, "np.where"),
        (uses_math, "np.sin"),
        (raises, "KeyError"),
        (misspells, "has position, velocity"),
        (does_not_reduce, "near.mean"),
        (returns_a_number, "flock3d.vec"),
        (sets_what_it_lacks, "state={'alarm'"),
        (assigns, "velocity; return an acceleration."),
        (loops, "near.sum"),
        (averages_in_numpy, "near.mean"),
        (draws_in_numpy, "bird.random()"),
        (asks_for_strangers, "no species 'terns'"),
        (sorts, "sort cannot"),
        (divides_by_zero, "np.maximum"),
    ],
)
def test_a_faulty_rule_gets_one_message_with_its_line_and_the_flock_flies_on(engine, function, advice, caplog):
    name, small = behavior(function).name, {"flock.count": 9, "engine": engine}
    sim = start(small | {f"behaviors.{name}": {}}, "control")
    sim.step()
    sim.set("flock.noise", 1)
    copy.copy(sim).step()
    sim.step()
    (message,) = [each for each in caplog.messages if "Compiling" not in each]
    assert f"The rule {name}, in test_own_rules.py at line" in message
    assert message.count("# here`") == message.count("(`") == 1
    assert advice in message
    assert bits(sim.frame) == bits(fly(start(small, "control"), 2 / 60))


def test_a_rule_that_is_mended_takes_over_in_the_running_flock():
    @behavior
    def rise(bird, old: float = 1.0):
        return max(bird.speed, old) * bird.up

    sim = in_a_row([0], {"behaviors.rise.old": 2})
    assert not first_push(sim).any()

    @behavior(state={"ticks": 5})
    def rise(bird, new: float = 3.0):  # noqa: F811
        bird.set(ticks=bird.ticks + 1)
        return new * bird.up

    assert first_push(sim)[0] == pytest.approx([0, 3, 0], abs=0.02)
    sim.set("behaviors.rise.new", 1)
    assert sim.frame.birds.channels["ticks"].tolist() == [6]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"behaviors.swoop.strength": 1}, "'swoop' is not loaded.*--plugin.*dive"),
        ({"species.terns.behaviors.swoop": {}}, "--plugin"),
        ({"events": [{"set": {"behaviors.swoop.enabled": True}}]}, "--plugin"),
        ({"behaviors.dive.strenth": 1}, "did you mean 'behaviors.dive.strength'"),
        ({"behaviors.dive.strength": "much"}, "behaviors.dive.strength = 'much' is not allowed: use a number"),
        ({"behaviors.cohesion.weight": 1}, "built in"),
        ({"look.color_by": "alarn"}, 'or "alarm"'),
    ],
)
def test_a_scene_that_misnames_a_rule_is_refused(changes, cause):
    define_alarm()
    with pytest.raises(Flock3DError, match=cause):
        flock3d.load_scene("boids", changes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"state": {"speed": 0}}, "cannot be named 'speed'"),
        ({"state": {"alarm": "high"}}, "must start as a number"),
        ({"replaces": "cohesoin"}, "cannot replace"),
        ({"color": "reddish"}, "color"),
        ({"weight": 2}, "no option 'weight'"),
    ],
)
def test_a_rule_that_is_declared_wrongly_is_refused(options, cause):
    with pytest.raises(Flock3DError, match=cause):
        behavior(**options)(branches)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"alarm": [1, 2]}, r"shape \(4,\)"),
        ({"alarm": np.nan}, "numbers from"),
        ({"fear": 1}, "has positions, velocities, alarm"),
        ({"alarm": 1, "species": "terns"}, "no species 'terns'"),
        ({"alarm": 1, "positions": "here"}, "positions must be numbers"),
    ],
)
def test_a_state_that_is_refused_changes_nothing(arrays, cause):
    define_alarm()
    sim = in_a_row([0, 2, 4, 9], {"behaviors.dive": {}})
    before = bits(sim.frame)
    with pytest.raises(Flock3DError, match=cause):
        sim.set_state(**arrays)
    assert bits(sim.frame) == before


def test_birds_that_are_placed_keep_to_the_box_and_their_limits_and_leave_their_perches():
    sim = start({"perching.stop_mode": True, "dt": 0.05}, "pole")
    assert (fly(sim, 6).birds.states == flock3d.State.PERCHED).any()
    sim.set_state(positions=sim.frame.birds.positions + np.array([0, 500, 0]), velocities=[99, 0, 0])
    birds = sim.frame.birds
    assert birds.positions[:, 1] == pytest.approx(sim.scene.world.size[1])
    assert birds.velocities == pytest.approx(birds.headings * sim.scene.flock.max_speed)
    assert not (birds.states == flock3d.State.PERCHED).any()
