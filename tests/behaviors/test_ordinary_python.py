"""`if`, `and`, `min` and the like in a rule, and the advice for Python that cannot be traced."""

import re
import textwrap

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, behavior, integrator, vec
from flock3d.behaviors.plugins import load_plugin
from tests.helpers import ENGINES, bits, first_push, fly, in_a_row, staged, start

UP = vec(0, 1, 0)


def with_elif(bird, height=20.0):
    if bird.position.y < height - 3:
        return 3 * UP
    elif bird.position.y > height + 3:  # noqa: RET505
        return -bird.velocity
    return None


def with_elif_twin(bird, height=20.0):
    y = bird.position.y
    return np.where(y < height - 3, 3 * UP, np.where(y > height + 3, -bird.velocity, 0))


def with_logic(bird):
    near = bird.neighbors(radius=4)
    is_lonely = not near or near.min(near.distance) > 2
    if is_lonely and not 0 < bird.position.x < 5:
        bird.set(mood=bird.mood + 1)
    return near.mean(near.offset) if is_lonely or bird.id % 3 in (0, 2) else UP


def with_logic_twin(bird):
    near = bird.neighbors(radius=4)
    is_lonely = (near.count == 0) | (near.min(near.distance) > 2)
    is_between = (bird.position.x > 0) & (bird.position.x < 5)
    bird.set(mood=np.where(is_lonely & ~is_between, bird.mood + 1, bird.mood))
    return np.where(is_lonely | (bird.id % 3 != 1), near.mean(near.offset), UP)


def with_extrema(bird):
    near = bird.neighbors(radius=5)
    lift = bird.position.x
    for bound in range(10):  # as branches, these would be a million paths
        lift = max(min(lift, 20 - bound), bound - 20, bird.heading.y)
    return near.sum(near.offset / max(near.distance, 2)) + lift * UP * max(bird.heading)


def with_extrema_twin(bird):
    near = bird.neighbors(radius=5)
    lift = bird.position.x
    for bound in range(10):
        lift = np.maximum(np.maximum(np.minimum(lift, 20 - bound), bound - 20), bird.heading.y)
    return near.sum(near.offset / np.maximum(near.distance, 2)) + lift * UP * np.max(bird.heading)


def with_break(bird):
    push = bird.velocity
    for _ in range(5):
        if np.linalg.norm(push) < bird.id / 10:
            break
        push /= 2
    return push + bird.velocity


def with_break_twin(bird):
    push = bird.velocity
    for _ in range(5):
        push = np.where(np.linalg.norm(push) < bird.id / 10, push, push / 2)
    return push + bird.velocity


def with_an_impossible_path(bird):
    if bird.position.x > 0:
        side = 1
    elif bird.position.x <= 0:
        side = -1
    assert bird.speed > 0
    return side * UP


def with_an_impossible_path_twin(bird):
    return np.where(bird.position.x > 0, 1, -1) * UP


@ENGINES
@pytest.mark.parametrize("rule", [with_elif, with_logic, with_extrema, with_break, with_an_impossible_path])
def test_ordinary_python_gives_the_same_bits_as_np_where(rule, engine):
    def flown(function):
        behavior(function, state={"mood": 0.0})
        changes = {f"behaviors.{function.__name__}": {}, "flock.count": 60, "engine": engine, "start.size": [20] * 3}
        return bits(fly(start(changes | {"start.center": [0, 20, 0]}, "blank"), 0.1))

    assert flown(rule) == flown(globals()[f"{rule.__name__}_twin"])


def test_a_when_and_an_integrator_may_branch_too():
    @behavior(when=lambda bird: bird.id > 0 and not bird.id == 2)  # noqa: SIM201
    def rise(bird):
        return 60 * UP

    @integrator
    def stick_slip(bird, force):
        if np.linalg.norm(force) > 1:
            return force
        return vec(0, 0, -1)

    sim = in_a_row([0, 1, 2, 3], {"behaviors.rise": {}, "flock.flight": "stick_slip"})
    assert fly(sim, 1 / 60).birds.velocities.tolist() == [[0, 0, -1], [0, 60, 0]] * 2


@ENGINES
def test_a_line_that_raises_stops_the_run_only_once_a_bird_reaches_it(engine):
    @behavior
    def guarded(bird):
        if bird.id == 1 and bird.time > 0.04:
            raise ValueError("too late")
        return UP

    sim = in_a_row([0, 1, 2], {"behaviors.guarded": {}, "engine": engine})
    with pytest.raises(Flock3DError, match=r'\(`raise ValueError\("too late"\)`\): it raises ValueError: too late'):
        sim.step(10)
    assert sim.frame.time == pytest.approx(3 / 60)


@pytest.mark.parametrize("engine", ["numba", "numpy"])
def test_nan_does_harm_only_in_the_branch_that_is_taken_and_an_overflow_in_a_condition_is_refused(engine):
    @behavior
    def careful(bird, overflows=False):
        if overflows and (bird.id + 2) ** 70 > 0:
            return UP
        if bird.id > 0:
            return UP / bird.id
        return UP

    sim = in_a_row([0, 1, 2], {"behaviors.careful": {}, "engine": engine})
    assert first_push(sim)[:, 1] == pytest.approx([1, 1, 0.5], abs=0.01)
    sim.set("behaviors.careful.overflows", True)
    with pytest.raises(Flock3DError, match=r"if overflows and.*past 9e18"):
        sim.step()


def seven_in_a_row(bird):
    return UP * sum(1 if bird.trait(index) > 0.5 else 0 for index in range(7))


def until_slow(bird):
    speed = bird.speed
    while speed > 1:
        speed = speed / 2
    return speed * UP


def for_each_neighbour(bird):
    near = bird.neighbors(radius=3)
    return near.sum(near.offset if near.distance > 1 else UP)


def of_a_vector(bird):
    return min(bird.velocity, UP)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        (seven_in_a_row, "over 64 ways"),
        (until_slow, "a `while` as a `for`"),
        (for_each_neighbour, r"near.where\(condition\)"),
        (of_a_vector, "np.minimum"),
    ],
)
def test_a_branch_that_cannot_be_traced_says_what_to_write(rule, advice):
    behavior(rule)
    with pytest.raises(Flock3DError, match=advice):
        start({f"behaviors.{rule.__name__}": {}}).step()


PLUGIN = """
import math, random
import numpy as np
import flock3d
rng = np.random.default_rng(0)

@flock3d.behavior(state={{"total": 0.0}})
def own(bird):
    near = bird.neighbors(radius=5)
    x = 0.25 * bird.id + 1
    total = 0
{lines}
    bird.set(total=total)
"""
# The birds are at 0, 1 and 3 m. The number is the first one's total, or for a draw the mean and spread of many.
LINES = {
    "total = math.sqrt(x + 3) + math.atan2(x, 1) * math.pi": 2 + np.pi**2 / 4,
    "total = math.log(8 * x, 2) + math.log10(x * 100) + math.copysign(x + 1, -x)": 3,
    "for other in near:\n    total += other.distance": 4,
    "for other in bird.neighbors(radius=2):\n    total = total - 2 * other.distance": -2,
    "for o in near:\n    d = o.distance\n    if d > 2 and not o.id == 7:\n        total += d + 1": 4,
    "total = sum(other.distance**2 for other in near if other.distance < 9)": 10,
    "total = max([other.offset.x for other in near])": 3,
    "total = len(near) + min(near.distance)": 3,
    "total = random.random()": (0.5, 12**-0.5),
    "total = random.uniform(-1, 2 + 3)": (2, 6 * 12**-0.5),
    "total = random.gauss(1, 1 + 1)": (1, 2),
    "total = np.random.normal(3, x / x)": (3, 1),
    "total = rng.standard_normal(3)[1]": (0, 1),
    "total = random.expovariate(2)": (0.5, 0.5),
}


@pytest.mark.parametrize("lines", LINES)
def test_the_line_that_an_error_shows_does_what_was_meant(lines, tmp_path):
    def total(body, xs):
        (tmp_path / "own.py").write_text(PLUGIN.format(lines=textwrap.indent(body, "    ")))
        load_plugin(tmp_path / "own.py")
        return fly(in_a_row(xs, {"behaviors.own": {}, "engine": "numpy"}), 1 / 60).birds.channels["total"]

    with pytest.raises(Flock3DError, match="Write instead") as error:
        total(lines, [0, 1, 3])
    instead = re.search(r"Write instead: `(.*)`", str(error.value))[1]
    if isinstance(LINES[lines], tuple):
        draws = total(instead, np.linspace(-900, 900, 1500))
        assert (draws.mean(), draws.std()) == pytest.approx(LINES[lines], abs=0.1 * LINES[lines][1])
    else:
        assert total(instead, [0, 1, 3])[0] == pytest.approx(LINES[lines], rel=1e-5)


@pytest.mark.parametrize(
    "lines",
    [
        "for other in near:\n    if random.random() < 0.1:\n        total += 1",
        "total = sum(bird.normal() for other in near)",
        "total = math.sqrt(x) + math.fmod(x, 2)",
    ],
)
def test_no_line_is_shown_that_would_mean_something_else_or_fail_again(lines, tmp_path):
    (tmp_path / "own.py").write_text(PLUGIN.format(lines=textwrap.indent(lines, "    ")))
    load_plugin(tmp_path / "own.py")
    with pytest.raises(Flock3DError, match="the rule own") as error:
        in_a_row([0, 1], {"behaviors.own": {}}).step()
    assert "Write instead" not in str(error.value)


def test_predators_have_only_the_rules_that_are_named_for_them(tmp_path):
    @behavior(replaces="chase", state={"climbed": 0.0})
    def soar(bird, lift=3.0):
        bird.set(climbed=bird.climbed + 1)
        return lift * UP

    sim = staged([[0, 0, 50]], [[30, 0, 0]], {"predators.behaviors.soar.lift": 5, "flock.realism": 0})
    assert first_push(sim, "predators")[0] == pytest.approx([0, 5, 0], abs=0.05)
    assert sim.frame.predators.channels["climbed"].tolist() == [1]
    assert not sim.frame.birds.channels
    sim.set({"predators.behaviors.soar.enabled": False, "behaviors.soar": {}})
    assert first_push(sim, "predators")[0, 0] < -1
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 2 / 60)) == bits(sim.frame)
    with pytest.raises(Flock3DError, match=r"^predators.behaviors.soar.lift = 'a' is not allowed"):
        flock3d.load_scene("boids", {"predators.behaviors.soar.lift": "a"})
