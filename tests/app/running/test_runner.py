import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

import flock3d
from flock3d.app.running import worker
from flock3d.app.running.runner import Runner
from flock3d.engine.cache import cached, current_activity
from flock3d.sim.simulation import Simulation
from tests.helpers import bits, norm, start

SMALL = {"flock.count": 20}


@pytest.fixture
def runner(monkeypatch):
    monkeypatch.setattr(worker, "STEP_BUDGET_SECONDS", np.inf)
    return Runner(flock3d.load_scene("boids", SMALL))


def steps_taken(runner):
    return round(runner.latest.time / runner.scene.dt)


@pytest.mark.parametrize(
    "ticks", [[1 / 30], [1 / 60], [1 / 144], [1 / 60] * 99 + [2]], ids=["30", "60", "144", "stall"]
)
def test_the_frame_rate_never_changes_the_flight(runner, ticks):
    expected = start(SMALL)
    expected.step(600)
    for seconds in ticks * 2000:
        if steps_taken(runner) < 590:
            runner.tick(seconds)
    runner.step(600 - steps_taken(runner))
    assert bits(runner.latest) == bits(expected.frame)


def test_no_burst_follows_a_stall(runner):
    runner.tick(2)
    assert steps_taken(runner) <= 7
    before = steps_taken(runner)
    runner.tick(1 / 60)
    assert steps_taken(runner) - before == 1


@pytest.mark.parametrize("speed", [0.25, 1, 3])
def test_motion_is_even_at_any_playback_speed(runner, speed):
    runner.set({"playback.speed": speed})
    shown = []
    for _ in range(40):
        runner.tick(1 / 144)
        shown.append(runner.frame)
    assert np.diff([frame.time for frame in shown]) == pytest.approx(speed / 144)
    moves = norm(np.diff([frame.birds.positions for frame in shown], axis=0)) * 144 / speed
    assert 3.9 < moves.min() < moves.max() < 13.1


def test_a_flock_too_large_for_real_time_takes_one_step_a_picture(runner, monkeypatch):
    monkeypatch.setattr(worker, "STEP_BUDGET_SECONDS", 0)
    for _ in range(5):
        runner.tick(0.1)
    assert steps_taken(runner) == 5


class Gate:
    """Holds each step until it is let through, as a very large flock would."""

    def __init__(self, monkeypatch):
        self.permits = threading.Semaphore(0)
        self.reached = threading.Event()
        step = Simulation.step

        def held_step(sim, count=1):
            self.reached.set()
            assert self.permits.acquire(timeout=30)
            step(sim, count)

        monkeypatch.setattr(Simulation, "step", held_step)
        monkeypatch.setattr(worker, "STEP_BUDGET_SECONDS", 0)
        monkeypatch.setattr("flock3d.app.running.runner.LONG_STEP_SECONDS", np.inf)


def tick_until(runner, holds):
    for _ in range(10_000):
        runner.tick(1 / 60)
        if holds():
            return
        time.sleep(0.002)
    raise AssertionError("it never happened")


@pytest.fixture
def slow(monkeypatch):
    gate, runner = Gate(monkeypatch), Runner(flock3d.load_scene("boids", SMALL), in_background=True)
    tick_until(runner, gate.reached.is_set)
    yield runner, gate
    gate.permits.release(1000)


def test_during_a_long_step_the_sliders_and_the_camera_still_answer(slow):
    runner, gate = slow
    for count in (1000, 100_000, 30):
        runner.set({"flock.count": count})
        runner.tick(1 / 60)
        assert runner.scene.flock.count == count
    runner.set({"camera.yaw": 77})
    assert (runner.frame.scene.camera.yaw, runner.frame.time) == (77, 0)
    gate.permits.release(1000)
    tick_until(runner, lambda: len(runner.frame.birds) == 30)
    assert runner.frame.birds.ids.tolist() == list(range(30)), "the flock never had to grow to 100,000"


def test_pause_step_and_reset_stay_exact_during_a_long_step(slow):
    runner, gate = slow
    runner.toggle_pause()
    gate.permits.release(1000)
    tick_until(runner, lambda: runner._job is None and not runner._queue)
    assert runner.frame.time == 0
    for _ in range(3):
        runner.step()
    tick_until(runner, lambda: runner._job is None)
    expected = start(SMALL)
    opening = expected.frame
    expected.step(3)
    assert bits(runner.frame) == bits(expected.frame)
    runner.reset()
    tick_until(runner, lambda: runner._job is None)
    assert (runner.paused, bits(runner.frame)) == (True, bits(opening))


def test_the_clock_slows_to_the_steps_and_none_pile_up(slow):
    runner, gate = slow
    for _ in range(300):
        runner.tick(1 / 60)
    assert runner.real_time_factor < 0.01
    gate.permits.release(1000)
    tick_until(runner, lambda: runner.frame.time > 0)
    assert steps_taken(runner) <= 6


def test_a_change_does_not_wait_for_a_long_step(slow, monkeypatch):
    runner, _ = slow
    monkeypatch.setattr("flock3d.app.running.runner.LONG_STEP_SECONDS", 0)
    runner.paused = True
    runner.set({"flock.count": 5})
    tick_until(runner, lambda: len(runner.frame.birds) == 5)
    assert runner.frame.time == 0


def test_a_short_job_is_waited_for_though_the_threads_clock_ticks_coarsely(monkeypatch):
    """Each step takes 3 ms, and the thread's clock is that of Windows."""
    steps = []
    timeouts = []
    wait = worker.Job.wait
    clocks = SimpleNamespace(
        perf_counter=lambda: 0.003 * len(steps), thread_time=lambda: 0.003 * len(steps) // 0.0156 * 0.0156
    )
    monkeypatch.setattr(worker, "time", clocks)
    runner = Runner(flock3d.load_scene("boids", SMALL), in_background=True)
    step = type(runner.timeline).step
    monkeypatch.setattr(type(runner.timeline), "step", lambda sim: steps.append(step(sim)))
    monkeypatch.setattr(worker.Job, "wait", lambda job, timeout: timeouts.append(timeout) or wait(job, None))
    for _ in range(40):
        runner.tick(1 / 60)
    assert all(timeouts[-20:])


def test_a_wait_is_named_for_what_causes_it(monkeypatch, tmp_path):
    monkeypatch.setattr("flock3d.app.running.runner.NOTICEABLE_SECONDS", 0)
    monkeypatch.setattr("flock3d.engine.cache.cache_folder", lambda: tmp_path)
    runner = Runner(flock3d.load_scene("boids", {"flock.count": 3}), in_background=True)
    has_begun, may_end = threading.Event(), threading.Event()

    def make():
        has_begun.set()
        may_end.wait(60)
        return b""

    runner.paused = True
    runner.edit_timeline(lambda _: cached(make, "anything", activity="Baking"))
    runner.tick(0)
    has_begun.wait(60)
    assert runner.waiting_for == "Baking"
    may_end.set()
    runner._flush()
    assert (runner.waiting_for, current_activity()) == ("", "")
