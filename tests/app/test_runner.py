import numpy as np
import pytest

import flock3d
from flock3d.app import runner as runner_module
from flock3d.app.runner import Runner
from tests.helpers import bits, norm, start

SMALL = {"flock.count": 20}


@pytest.fixture
def runner(monkeypatch):
    monkeypatch.setattr(runner_module, "STEPPING_BUDGET", np.inf)
    return Runner(flock3d.load_scene("boids", SMALL))


def steps_taken(runner):
    return round(runner._sim.frame.time / runner.scene.dt)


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
    assert bits(runner.frame) == bits(expected.frame)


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
    monkeypatch.setattr(runner_module, "STEPPING_BUDGET", 0)
    for _ in range(5):
        runner.tick(0.1)
    assert steps_taken(runner) == 5
