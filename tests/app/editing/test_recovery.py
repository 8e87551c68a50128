"""In the window, a step that cannot be taken pauses the flock and offers a remedy."""

import pytest

import flock3d

SLOWING = {"flock.cruise_speed": 3, "flock.max_speed": 3}


def opened(user, changes):
    user.session.open(flock3d.load_scene("boids", {"dt": 0.1, "flock.count": 5} | changes), "boids")
    user.io.delta_time = 0.1
    return user.session.runner


@pytest.mark.parametrize("over", [0, 1])
def test_an_event_that_cannot_apply_waits_until_it_is_dropped(user, over):
    event = {"time": 0.5, "over": over, "ease": "linear", "set": {"flock.min_speed": 5}}
    runner = opened(user, {"flock.min_speed": 1, "events": [event]})
    user.wait(7 if over else 0)
    user.session.change(SLOWING)
    user.wait(15)
    assert (runner.paused, runner.latest.time) == (True, pytest.approx(1.0 if over else 0.4))
    assert "min_speed" in user.session.notifications.current.text

    user.click("Drop the event")
    user.wait(10)
    assert (runner.paused, user.session.notifications.current) == (False, None)
    replay = flock3d.Simulation(runner.take())
    replay.step(round(runner.latest.time / 0.1))
    assert replay.frame.birds.positions.tobytes() == runner.latest.birds.positions.tobytes()


def test_where_the_gpu_engine_cannot_run_the_default_one_is_offered(user):
    runner = opened(user, {"engine": "gpu"})
    user.wait()
    assert (runner.paused, runner.latest.time) == (True, 0)
    user.click("Use the default engine")
    user.wait()
    assert (runner.scene.engine, runner.latest.time > 0) == ("numba", True)
