"""A step that cannot be taken as it was asked for is not taken."""

import math
import random
import time
from contextlib import suppress
from typing import Literal

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, behavior, vec
from tests.helpers import ENGINES, bits, first_push, fly, in_a_row, start

DICE, OLD_DICE = np.random.default_rng(1), {"state": np.random.RandomState(1), "sides": 6}


def branches(bird):
    if bird.neighbors(radius=3).speed > 3:  # here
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
    bird.set(alarm=1)  # here
    return bird.up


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


def hides_a_nan(bird):
    root = np.sqrt(-bird.speed)  # here
    harmless = np.where(bird.speed > 0, 1, np.log(-bird.speed))
    return np.maximum(0, root) * harmless * bird.up


def hides_a_nan_among_neighbours(bird):
    near = bird.neighbors(nearest=3)
    roots = np.sqrt(4.5 - near.id)  # here
    return near.min(roots) * bird.up


def stores_infinity(bird):
    share = 1 / bird.neighbors(radius=1e-3).count  # here
    bird.set(memory=share)


def overflows(bird):
    huge = (bird.id + 9) ** 30  # here
    return np.where(huge > 0, 1, 2) * bird.up


def overflows_among_neighbours(bird):
    near = bird.neighbors(nearest=3)
    total = near.sum(near.id + 4 * 10**18)  # here
    return (total % 2) * bird.up


def spins_too_far(bird):
    sine = np.sin(123273216.0 + bird.time)  # here
    return sine * bird.up


def wants_too_many(bird, friends: int = 100):
    near = bird.neighbors(nearest=friends)  # here
    return near.mean(near.offset)


def forgets_to_return(bird, gently: bool = True):
    _ = bird.up * (1 if gently else 2)  # here


def draws_afresh(bird):
    noise = np.random.default_rng().normal()  # here
    return noise * bird.up


def draws_rarely(bird):
    is_lucky = OLD_DICE["state"].rand() < 1e-9  # here
    return is_lucky * bird.up


def draws_from_the_global_state(bird):
    is_lucky = np.random.random() < 1e-9  # noqa: NPY002  # here
    return is_lucky * bird.up


def draws_in_python(bird):
    is_lucky = random.random() < 1e-9  # here
    return is_lucky * bird.up


def closure(dice):
    def draws_in_a_closure(bird):
        is_lucky = dice.random() < 1e-9  # here
        return is_lucky * bird.up

    return draws_in_a_closure


def adds_conditions_on_settings(bird, lift: float = 2.5):
    count = (lift > 1) + (lift > 0)  # here
    return count * bird.up


def swallows_a_refusal(bird):
    with suppress(Exception):
        return float(bird.speed) * bird.up  # here
    return bird.up


def reads_the_clock(bird):
    return time.perf_counter_ns() % 2**23 * bird.up  # here


WHEN_TRACED = [
    (branches, "np.where"),
    (uses_math, "np.sin"),
    (raises, "KeyError"),
    (misspells, "did you mean 'velocity'"),
    (does_not_reduce, "near.mean"),
    (returns_a_number, "flock3d.vec"),
    (sets_what_it_lacks, "state={'alarm'"),
    (assigns, "velocity; return an acceleration"),
    (loops, "near.sum"),
    (averages_in_numpy, "near.mean"),
    (asks_for_strangers, "no species 'terns'"),
    (sorts, "sort cannot"),
    (forgets_to_return, "neither returns nor sets"),
    (draws_in_numpy, "bird.random()"),
    (draws_afresh, "bird.random()"),
    (draws_rarely, "bird.random()"),
    (draws_from_the_global_state, "bird.random()"),
    (draws_in_python, "bird.random()"),
    (closure(np.random.default_rng(2)), "bird.random()"),
    (adds_conditions_on_settings, "Python counts"),
    (swallows_a_refusal, "plain number"),
    (reads_the_clock, "bird.time"),
]
WHEN_FLOWN = [
    (divides_by_zero, "NaN or infinity"),
    (hides_a_nan, "NaN or infinity"),
    (hides_a_nan_among_neighbours, "NaN or infinity"),
    (stores_infinity, "NaN or infinity"),
    (overflows, "past 9e18"),
    (overflows_among_neighbours, "past 9e18"),
    (spins_too_far, "131,000 rad"),
    (wants_too_many, "0 to 64"),
]


@pytest.mark.parametrize(("function", "advice"), WHEN_TRACED)
def test_a_rule_that_cannot_be_traced_stops_the_run_even_where_it_is_not_compiled(function, advice):
    check_that_it_stops("numpy", function, advice)


@ENGINES
@pytest.mark.parametrize(("function", "advice"), [WHEN_TRACED[0], *WHEN_FLOWN])
def test_a_faulty_rule_stops_the_run_with_its_line_until_it_is_switched_off(engine, function, advice):
    check_that_it_stops(engine, function, advice)


def check_that_it_stops(engine, function, advice):
    name, small = behavior(state={"memory": 0.0})(function).name, {"flock.count": 9, "engine": engine}
    sim = start(small | {f"behaviors.{name}": {}}, "control")
    before = bits(sim.frame)
    for _ in range(2):
        with pytest.raises(Flock3DError, match=f"the rule {name}, in test_step_errors.py at line .*# here`") as stop:
            sim.step(2)
        assert advice in str(stop.value)
        assert (sim.frame.time, bits(sim.frame)) == (0, before)
    sim.set(f"behaviors.{name}.enabled", False)
    ours, plain = (fly(each, 2 / 60).birds.positions for each in (sim, start(small, "control")))
    assert ours.tobytes() == plain.tobytes()


@ENGINES
def test_a_run_that_stops_later_is_left_at_its_last_whole_step(engine):
    @behavior
    def fade(bird):
        return np.sqrt(0.04 - bird.time) * bird.up

    sim, twin = (in_a_row([0, 5], {"behaviors.fade": {}, "engine": engine}) for _ in range(2))
    with pytest.raises(Flock3DError, match="NaN"):
        sim.step(10)
    twin.step(3)
    assert (sim.frame.time, bits(sim.frame)) == (twin.frame.time, bits(twin.frame))


@ENGINES
def test_what_is_in_an_arm_that_is_not_taken_does_no_harm(engine):
    @behavior(state={"closest": np.inf, "never": 0.0})
    def careful(bird):
        near = bird.neighbors(radius=3)
        pull = np.where(near.count > 0, near.sum(near.offset) / near.count, 0)
        is_odd = (bird.id < 2) & ((bird.id * 10**6) ** 3 % 2 == 1)
        fixed = np.random.default_rng(0).integers(1, 2)
        bird.set(closest=np.minimum(bird.closest, np.where(near.count > 0, near.min(near.distance), np.inf)))
        bird.set(never=np.where(near.count > 0, 0, np.inf) + 1)
        return pull + np.where(bird.id < 2, (bird.id * 10**6) ** 3 > 0, is_odd) * fixed * vec(0, 1, 0)

    sim = in_a_row([0, 2, 50, 90], {"behaviors.careful": {}, "engine": engine})
    assert first_push(sim)[:, :2] == pytest.approx(np.array([[2, 0], [-2, 1], [0, 0], [0, 0]]), abs=0.02)
    assert sim.frame.birds.channels["closest"].tolist() == [2, 2, np.inf, np.inf]
    assert sim.frame.birds.channels["never"].tolist() == [1, 1, np.inf, np.inf]


@ENGINES
def test_a_condition_that_cannot_be_told_stops_the_run(engine):
    @behavior(when=lambda bird: (bird.id + 9) ** 30 == 1)
    def rise(bird):
        return bird.up

    with pytest.raises(Flock3DError, match=r"when=lambda.*past 9e18"):
        in_a_row([0], {"behaviors.rise": {}, "engine": engine}).step()


def test_a_rule_may_do_nothing_under_some_of_its_switches():
    @behavior
    def by_switch(bird, on: bool = False, way: Literal["none", "up"] = "none"):
        return bird.up if on and way == "up" else None

    @behavior
    def by_word(bird, way: str = "none"):
        return {"up": bird.up}.get(way)

    sim = in_a_row([0], {"behaviors.by_switch": {}, "behaviors.by_word": {}})
    assert not first_push(sim).any()
    sim.set("behaviors.by_word.way", "up")
    assert first_push(sim)[0] == pytest.approx([0, 1, 0], abs=0.02)


def test_two_rules_cannot_start_one_state_in_two_ways():
    @behavior(state={"mood": 0.0})
    def calm(bird):
        bird.set(mood=0)

    @behavior(state={"mood": 1.0})
    def cross(bird):
        return bird.mood * bird.up

    with pytest.raises(Flock3DError, match="state 'mood' too"):
        in_a_row([0], {"behaviors.calm": {}, "behaviors.cross": {}}).step()


def test_a_rule_that_is_mended_takes_over_in_the_stopped_flock():
    @behavior
    def rise(bird, old: float = 1.0):
        return max(bird.velocity, bird.up) * old

    sim = in_a_row([0], {"behaviors.rise.old": 2})
    with pytest.raises(Flock3DError, match="neither true nor false"):
        sim.step()

    @behavior(state={"ticks": 5})
    def rise(bird, new: float = 3.0):  # noqa: F811
        bird.set(ticks=bird.ticks + 1)
        return new * bird.up

    assert first_push(sim)[0] == pytest.approx([0, 3, 0], abs=0.02)
    sim.set("behaviors.rise.new", 1)
    assert sim.frame.birds.channels["ticks"].tolist() == [6]


SLOWING = {"flock.min_speed": 1, "flock.cruise_speed": 2, "flock.max_speed": 3}


@pytest.mark.parametrize(
    ("event", "cause", "steps"),
    [
        ({"set": {"flock.min_speed": 5}}, "the event at 0.5 s cannot apply: .*min_speed", 4),
        ({"set": {"flock.cruise_speed": 2}, "state": {"terns": {"velocities": [0, 0, 1]}}}, "no species 'terns'", 4),
    ],
)
def test_an_event_that_cannot_apply_stops_the_run_before_its_step(event, cause, steps):
    sim = start({"dt": 0.1, "flock.count": 3, "flock.min_speed": 1, "events": [{"time": 0.5, **event}]})
    sim.set(SLOWING)
    with pytest.raises(Flock3DError, match=cause):
        sim.step(10)
    assert sim.frame.time == pytest.approx(0.1 * steps)


def test_an_easing_that_runs_into_another_setting_stops_the_run():
    events = [{"set": {"flock.min_speed": 5}, "over": 1, "ease": "linear"}]
    sim = start({"dt": 0.1, "flock.count": 3, "flock.min_speed": 1, "events": events})
    sim.set({"flock.cruise_speed": 3.1, "flock.max_speed": 3.1})
    with pytest.raises(Flock3DError, match=r"eases flock.min_speed cannot go on at 0.60 s"):
        sim.step(10)
    assert sim.scene.flock.min_speed == pytest.approx(3)


def test_an_event_is_checked_against_what_is_still_easing():
    events = [{"set": {"flock.max_speed": 40}, "over": 10}, {"time": 1, "set": {"flock.min_speed": 30}}]
    with pytest.raises(Flock3DError, match="the event at 1 s"):
        flock3d.load_scene("boids", {"events": events})
    events[1]["time"] = 10
    assert len(flock3d.load_scene("boids", {"events": events}).events) == 2


def test_a_take_is_not_saved_without_an_event_that_it_has(tmp_path):
    sim = start({"flock.count": 3, "events": [{"time": 9, "set": {"flock.min_speed": 5}}]})
    sim.set(SLOWING)
    with pytest.raises(Flock3DError, match="the event at 9 s"):
        sim.save(tmp_path / "take.toml")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("key", ["seed", "dt"])
def test_an_event_cannot_set_what_is_read_only_at_the_start_but_a_take_may_hold_one(tmp_path, key):
    value = {"seed": 2, "dt": 0.1}[key]
    (path := tmp_path / "mine.toml").write_text(f"events = [{{ time = 1, set.{key} = {value} }}]")
    for arguments in ([path], ["boids", {"events": [{"set": {key: value}}]}]):
        with pytest.raises(Flock3DError, match=f"sets {key}, which is read only at the start"):
            flock3d.load_scene(*arguments)
    sim = start({"flock.count": 3})
    sim.set(key, value)
    sim.save(path)
    assert bits(fly(start(scene=path), 0.2)) == bits(fly(sim, 0.2))


def test_a_state_that_the_second_flock_cannot_take_is_refused():
    sim = start({"flock.count": 3, "compare": {"enabled": True, "set": {"flock.count": 4}}})
    with pytest.raises(Flock3DError, match="second flock"):
        sim.set_state(velocities=np.ones((3, 3)))
