"""Rules that a user writes."""

import copy
import types
from dataclasses import dataclass

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, behavior, vec
from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.sim.timeline import Timeline
from tests.helpers import BARE, ENGINES, bits, first_push, fly, in_a_row, start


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
        return 0, lift, 0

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
        ({"replaces": "skirting"}, "cannot replace 'skirting': it is now named 'mesh_avoidance'"),
        ({"states": "perched"}, "flock3d.State.PERCHED"),
        ({"weight": 2}, "no option 'weight'"),
    ],
)
def test_a_rule_that_is_declared_wrongly_is_refused(options, cause):
    def rest(bird):
        return 0, 0, 0

    with pytest.raises(Flock3DError, match=cause):
        behavior(**options)(rest)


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


PUSH, KNOBS = 0.0, {"push": 0.0}


def helper():
    return 0.0


@ENGINES
def test_each_simulation_sees_the_globals_and_helpers_as_they_were_when_it_was_made(engine, monkeypatch):
    @behavior
    def rise(bird, twice: bool = False):
        return (1 + twice) * vec(PUSH, helper(), 0)

    sims = []
    for push in (1.0, 2.0, 3.0):
        monkeypatch.setitem(globals(), "PUSH", push)
        monkeypatch.setitem(globals(), "helper", lambda push=push: -push)
        sims.append(in_a_row([0], {"behaviors.rise": {}, "engine": engine}))
    assert [first_push(sim)[0, :2].round(1).tolist() for sim in sims] == [[1, -1], [2, -2], [3, -3]]
    sims[0].set("behaviors.rise.twice", True)
    assert first_push(sims[0])[0, :2] == pytest.approx([2, -2], abs=0.05)
    sims[0].reset()
    assert first_push(sims[0])[0, :2] == pytest.approx([6, -6], abs=0.05)


@pytest.mark.parametrize("engine", ["numba", "numpy"])
def test_a_rule_that_is_switched_on_later_still_sees_objects_and_modules_as_they_were(engine, monkeypatch):
    config = types.ModuleType("config")
    config.__file__, config.gain = "config.py", 0.0
    array, options = np.zeros(1), types.SimpleNamespace(gain=0.0)

    @dataclass
    class Base:
        own: float = 0.0
        shared = 0.0

        def total(self):
            return self.own + self.shared + PUSH

    class Knob(Base):
        def __call__(self):
            return super().total() * 0 + self.total()

    knob = Knob()

    @behavior
    def rise(bird):
        assert isinstance(knob, Knob)
        return (KNOBS["push"] + array[0] + options.gain + config.gain + knob()) / 7 * bird.up

    sims, late = [], {"behaviors.rise.enabled": False, "events": [{"set": {"behaviors.rise.enabled": True}}]}
    for gain in (1.0, 2.0, 3.0):
        array[0] = options.gain = config.gain = knob.own = Base.shared = gain
        monkeypatch.setitem(KNOBS, "push", gain)
        monkeypatch.setitem(globals(), "PUSH", gain)
        sims.append(in_a_row([0], late | {"engine": engine}))
    assert [first_push(sim)[0, 1] for sim in sims] == pytest.approx([1, 2, 3], abs=0.02)


def test_a_rule_may_test_an_arguments_type_copy_a_vector_and_read_beside_a_generator():
    parameters = {"lift": 2.0, "dice": np.random.default_rng(1)}

    @behavior
    def rise(bird, gain: float = 1.5):
        is_a_number = isinstance(gain, float) and np.isscalar(gain)
        return copy.deepcopy(bird.up) * parameters["lift"] * (gain if is_a_number else 0)

    assert first_push(in_a_row([0], {"behaviors.rise": {}}))[0, 1] == pytest.approx(3, abs=0.02)


def test_sweeps_in_a_loop_see_what_is_changed_in_place_between_them(monkeypatch):
    @behavior
    def thrust(bird):
        return KNOBS["push"] * bird.heading

    speeds = []
    for push in (0.0, 1.0, 2.0):
        monkeypatch.setitem(KNOBS, "push", push)
        scene = flock3d.load_scene("boids", BARE | {"behaviors.thrust": {}, "flock.count": 1})
        speeds += flock3d.sweep(scene, {"flock.noise": [0]}, seeds=1, seconds=0.2).mean_speed.tolist()
    assert speeds[2] - speeds[1] == pytest.approx(speeds[1] - speeds[0], rel=0.05)
    assert speeds[1] > speeds[0] + 0.05


@ENGINES
def test_whole_numbers_are_exact_and_conditions_add_as_in_numpy(engine):
    @behavior(state=dict.fromkeys(("fourth", "hash", "cube", "either", "total", "rounded"), 0.0))
    def count(bird):
        near = bird.neighbors(nearest=2, all_round=True)
        bird.set(fourth=bird.id**4 % 1000, hash=bird.id * 2654435761 % 97, cube=3 ** (bird.id % 5) == 27)
        bird.set(either=(bird.id > 1) + (bird.id < 2**31), total=near.sum(near.id**4) % 1000)
        bird.set(rounded=np.round(5.478 + 0 * bird.speed, 1))

    ids = np.arange(400)
    channels = fly(in_a_row(2.0 * ids, {"behaviors.count": {}, "engine": engine}), 1 / 60).birds.channels
    assert channels["fourth"].tolist() == (ids**4 % 1000).tolist()
    assert channels["hash"].tolist() == (ids * 2654435761 % 97).tolist()
    assert channels["cube"].tolist() == (ids % 5 == 3).tolist()
    assert channels["total"][1:-1].tolist() == ((ids[:-2] ** 4 + ids[2:] ** 4) % 1000).tolist()
    assert (set(channels["either"]), set(channels["rounded"])) == ({1}, {5.5})


def test_changing_a_birds_vector_in_place_does_not_change_the_bird():
    @behavior
    def sidestep(bird):
        push = bird.velocity
        push += vec(2, 0, 0)
        return push - bird.velocity

    assert first_push(in_a_row([0], {"behaviors.sidestep": {}}))[0] == pytest.approx([2, 0, 0], abs=0.02)


@ENGINES
@pytest.mark.parametrize("arbitration", ["priority", "sum"])
def test_a_frame_tells_the_share_of_a_rules_requests_that_the_budget_trimmed(engine, arbitration):
    @behavior
    def shove(bird):
        return np.where(bird.id == 0, 400, np.where(bird.id < 4, 1, 0)) * vec(1, 0, 0)

    sim = in_a_row([0, 20, 40, 60, 80], {"behaviors.shove": {}, "engine": engine, "flock.arbitration": arbitration})
    assert sim.frame.trimmed == {}
    sim.step(3)
    assert sim.frame.trimmed == {"shove": pytest.approx(1 / 4)}
