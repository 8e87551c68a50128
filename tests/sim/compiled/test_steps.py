"""Many steps in one call are the same steps as one at a time."""

import copy
import pickle
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError
from flock3d.engine.backends.llvm import schedule
from flock3d.sim.compiled import pool, steps
from tests.helpers import RELEASED_MEADOW, bits, corrections, start

LANDING = {"dt": 0.05, "perching": {"stop_mode": True, "min_rest": 0.5, "takeoff_rate": 1}}
DELAYS = {"perception.delay": 0.35, "species.terns": {"count": 20, "joins": ["flock"], "perception.delay": 0.05}}
CASES = {
    "perches and strikes": (RELEASED_MEADOW, LANDING | {"flock.count": 90, "predators.count": 3}),
    "catches with a delay": (
        "boids",
        {"flock.count": 70, "dt": 0.05, "predators": {"count": 6, "catches": True}} | DELAYS,
    ),
    "a centre across seams": ("collapse", {"flock.count": 50, "world.boundary": "wrap"}),
    "collisions": ("tower", LANDING | {"flock.count": 60, "goal.weight": 9, "avoidance.method": "field"}),
    "events": ("boids", {"flock.count": 30, "events": [{"time": 0.4, "over": 0.2, "set": {"cohesion.weight": 3}}]}),
    "a comparison": ("boids", {"flock.count": 30, "compare": {"enabled": True, "set": {"dt": 0.025}}}),
    "a selected bird": ("boids", {"flock.count": 30, "look.selected": 3}),
}


def everything(sim):
    frame = sim.frame
    tables = [each.table.data.tobytes() for run in sim._state.runs for each in (run.population, *run.past)]
    steering = frame.steering and [each.granted.tobytes() for each in frame.steering.contributions]
    return frame.time, bits(frame), tables, frame.attacks, corrections(sim), steering


@pytest.mark.parametrize("case", CASES)
def test_no_bit_depends_on_how_steps_are_grouped(case):
    scene, changes = CASES[case]
    singly = start(changes, scene)
    grouped = copy.copy(singly)
    for count in (2, 1, 37, 3, 9, 8, 120):
        grouped.step(count)
        for _ in range(count):
            singly.step()
        assert everything(grouped) == everything(singly), count
    assert any(attack.caught for attack in singly.frame.attacks) == (case == "catches with a delay")


def test_python_sees_only_the_end_of_steps_that_land_collide_and_strike(monkeypatch):
    scene, changes = CASES["perches and strikes"]
    sim = start(changes | {"avoidance.method": "field", "flock.max_turn_rate": 12, "world.size": [40, 25, 40]}, scene)
    taken, commit = [], steps.commit
    monkeypatch.setattr(steps, "commit", lambda run, plan, new: taken.append(new.steps) or commit(run, plan, new))
    monkeypatch.setattr(schedule, "MAX_RUN_SECONDS", np.inf)
    sim.step(600)
    assert taken == [600]
    assert sim.frame.attacks
    assert corrections(sim)
    assert (sim.frame.birds.states == flock3d.State.PERCHED).any()


def test_later_steps_change_no_earlier_state():
    sim = start({"flock.count": 50, "dt": 0.05} | DELAYS)
    sim.step(23)
    kept = copy.copy(sim)
    before = everything(kept)
    sim.step(100)
    assert everything(kept) == before
    kept.step(100)
    assert everything(kept) == everything(sim)


def test_copies_can_step_in_several_threads_at_once():
    sim = start({"flock.count": 300, "perching.stop_mode": True}, "meadow")
    sim.step()

    def flown(branch):
        for _ in range(20):
            branch.step(7)
        return bits(branch.frame)

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(flown, [copy.copy(sim) for _ in range(6)])) == [flown(sim)] * 6


@pytest.mark.parametrize("side", ["first", "second"])
def test_a_fault_among_many_steps_leaves_both_flocks_at_the_last_whole_one(side):
    @flock3d.behavior
    def fails_later(bird, after=100.0):
        return flock3d.vec(0, np.sqrt(after - bird.time), 0)

    soon = {"behaviors.fails_later.after": 0.61}
    changes = {"flock.count": 20, "dt": 0.02, "behaviors.fails_later": {}}
    second = soon if side == "second" else {"behaviors.fails_later.after": 100.0}
    sim = start(changes | (soon if side == "first" else {}) | {"compare": {"enabled": True, "set": second}})
    whole = copy.copy(sim)
    with pytest.raises(Flock3DError, match="fails_later"):
        sim.step(500)
    whole.step(31)
    assert everything(sim) == everything(whole)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="it needs POSIX signals")
@pytest.mark.parametrize("count", [40, 20_000], ids=["between short steps", "within a long one"])
def test_ctrl_c_leaves_a_whole_step_from_which_the_run_goes_on(count, request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    sim = start({"flock.count": count})
    sim.step()
    undisturbed = copy.copy(sim)
    Timer(0.25, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sim.step(10**12)
    sim.step()
    undisturbed.step(round(sim.frame.time / sim.scene.dt) - 1)
    assert everything(sim) == everything(undisturbed)


def test_a_long_step_returns_to_python_many_times(monkeypatch):
    sim = start({"flock.count": 5000})
    sim.step()
    pauses = []
    monkeypatch.setattr(schedule, "available_helpers", lambda: 0)  # a helper could take any share of the items
    monkeypatch.setattr(schedule, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(schedule.time, "perf_counter", lambda clock=time.perf_counter: pauses.append(1) or clock())
    paused = start({"flock.count": 5000})
    paused.step()
    assert len(pauses) > 10
    assert bits(paused.frame) == bits(sim.frame)


def test_a_run_that_is_pickled_or_deeply_copied_in_flight_owns_its_memory():
    sim = start({"flock.count": 500, "perception.delay": 0.05, "perching.stop_mode": True}, "tower")
    sim.step(5)
    copies = [copy.deepcopy(sim), pickle.loads(pickle.dumps(sim))]
    expected = copy.copy(sim)
    expected.step(20)
    for population in (sim._run.population, *sim._run.past):
        population.table.data[:] = 0
    for each in copies:
        each.step(20)
        assert bits(each.frame) == bits(expected.frame)


@pytest.mark.parametrize("engine", ["numba", "numpy"])
def test_a_flock_with_a_reaction_time_can_vanish_and_come_back(engine):
    sim = start({"flock.count": 20, "perception.delay": 0.1, "engine": engine})
    for count in (20, 0, 5):
        sim.set("flock.count", count)
        sim.step(10)
        assert len(sim.frame.birds) == count


@pytest.mark.parametrize("scene", ["boids", "pole"])
def test_a_rule_reads_the_same_of_the_step_on_both_engines(scene):
    @flock3d.behavior(state={"read": (0, 0, 0)})
    def reads(bird):
        now = bird.context.now
        bird.set(read=flock3d.vec(now.seekers, now.free_perches.count, now.vacancies.at(0).free))

    sim = start({"flock.count": 20, "perching.stop_mode": True, "behaviors.reads": {}}, scene)
    sim.step(200)
    reference = copy.copy(sim)
    reference.set("engine", "numpy")
    sim.step(), reference.step()
    read = sim.frame.birds.channels["read"]
    assert read.tolist() == reference.frame.birds.channels["read"].tolist()
    assert read.any() == (scene == "pole")


def test_old_flocks_that_snapshots_hold_keep_few_workspaces():
    sim, snapshots = start({"flock.count": 10}), []
    for count in range(11, 40):
        sim.set("flock.count", count)
        sim.step()
        snapshots.append(copy.copy(sim))
    assert len(pool._idle) <= pool.MAX_FLOCKS
