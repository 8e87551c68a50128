import numpy as np
import pytest

from flock3d import Flock3DError, State, load_scene
from flock3d.sim.frame import Span
from flock3d.sim.loop.loop import Loop
from flock3d.sim.sampling import frames_at
from tests.helpers import bits, degrees_between, fly, norm, start

LANDING = {"flock.count": 25, "events": [{"time": 3, "set": {"perching.stop_mode": True}}]}


def one_round(name, changes, span, stride=1.0):
    """With the first frame of the next."""
    scene = load_scene(name, {"flock.count": 60} | changes)
    times = span.start + scene.dt * np.arange(round(span.seconds / scene.dt) + 1)
    return list(frames_at(Loop(scene, span, lambda _: stride), times))


@pytest.mark.parametrize(
    ("name", "changes", "stride"),
    [
        ("boids", {}, 1),
        ("boids", {"flock.flight": "aerodynamic"}, 840 / 300),
        ("obstacles", {}, 1),
        ("pole", LANDING, 1),
    ],
)
def test_a_loop_ends_as_it_begins_and_is_flown_all_the_way(name, changes, stride, caplog):
    every = one_round(name, changes, Span(1, 10), stride)
    assert bits(every[-1]) == bits(every[0])
    positions, headings, phases, states = (
        np.array([getattr(each.birds, array) for each in every])
        for array in ("positions", "headings", "wing_phases", "states")
    )
    moves, flock, dt = np.diff(positions, axis=0), every[0].scene.flock, every[0].scene.dt
    assert norm(moves).max() < 1.1 * flock.max_speed * dt
    assert np.percentile(degrees_between(moves, headings[1:])[states[1:] == State.FLYING], 99) < 12
    assert degrees_between(headings[1:], headings[:-1]).max() < 15
    assert np.abs((np.diff(phases, axis=0) / stride + 0.5) % 1 - 0.5).max() * stride < 0.2
    assert min(each.world.solids.clearance(each.birds.positions.T).min(initial=1) for each in every) > -0.05
    assert not caplog.records


def test_after_its_first_seconds_it_is_the_run_itself():
    later, sim = one_round("boids", {}, Span(2, 14))[-60], start({"flock.count": 60})
    assert bits(later) == bits(fly(sim, later.time))


def test_both_engines_rejoin_alike():
    fast, plain = (
        one_round("boids", {"flock.count": 1, "dt": 0.1, "engine": each}, Span(0, 2)) for each in ("numba", "numpy")
    )
    assert fast[8].birds.positions == pytest.approx(plain[8].birds.positions, abs=1e-3)


def test_birds_that_cannot_get_back_in_time_are_told_of(caplog):
    one_round("boids", {"world.boundary": "open", "goal.weight": 2, "goal.direction": [1, 0, 0]}, Span(5, 3))
    assert "Make the loop longer" in caplog.text


def test_a_flock_that_changes_its_size_cannot_loop():
    with pytest.raises(Flock3DError, match="same birds"):
        one_round("boids", {"events": [{"time": 1, "set": {"flock.count": 3}}]}, Span(0, 2))
