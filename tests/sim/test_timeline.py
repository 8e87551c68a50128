import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import flock3d
from flock3d.sim import timeline
from flock3d.sim.timeline import Timeline
from tests.helpers import bits, fly, frames, perched, start

CUES = [{"time": 1, "set": {"perching.stop_mode": True}}, {"time": 2, "set": {"goal.weight": 3}}]
SCENE = flock3d.load_scene("pole", {"flock.count": 12, "dt": 0.1, "events": CUES})


def test_every_step_comes_back_bit_for_bit_with_the_live_changes_in_it():
    sim, seen = Timeline(SCENE), []
    for step in range(30):
        if step in (0, 5, 13):
            sim.set("flock.count", 20 + step)
        seen.append(bits(sim.frame))
        sim.step()
    for step in np.random.default_rng(1).permutation(30):
        sim.seek(step / 10)
        assert bits(sim.frame) == seen[step]
    sim.seek(99)
    sim.step_back()
    assert bits(sim.frame) == seen[-1]


def test_a_change_in_the_past_drops_later_live_changes_and_keeps_the_cues_and_the_camera():
    sim = Timeline(SCENE)
    fly(sim, 1.5)
    sim.set({"cohesion.weight": 4, "camera.yaw": 70})
    fly(sim, 1)
    sim.seek(0.3)
    sim.set("alignment.weight", 2)
    assert sim.end == pytest.approx(0.3)
    scene = fly(sim, 3).scene
    assert (scene.cohesion.weight, scene.alignment.weight, scene.goal.weight, scene.camera.yaw) == (1, 2, 3, 70)
    sim.reset()
    assert (sim.scene.cohesion.weight, sim.scene.alignment.weight) == (1, 2)


def test_cues_are_moved_and_deleted_for_good():
    sim = Timeline(SCENE)
    sim.edit_cue(0, {"time": 2.5})
    sim.edit_cue(0, None)
    for _ in range(2):
        assert not fly(sim, 2.4).scene.perching.stop_mode
        assert (fly(sim, 0.1).scene.perching.stop_mode, sim.scene.goal.weight) == (True, SCENE.goal.weight)
        sim.reset()


def fly_a_copy(sim):
    ahead = copy.copy(sim)
    ahead.step()
    return ahead


def test_the_snapshots_keep_within_their_memory_and_still_reach_every_step(monkeypatch):
    sim = Timeline(SCENE)
    monkeypatch.setattr(timeline, "MAX_BYTES", 4.5 * fly_a_copy(sim)._run.population.nbytes)
    early = bits(fly(sim, 3.7))
    fly(sim, 20)
    assert 2 <= len(sim._snapshots) <= 4
    sim.seek(3.7)
    assert bits(sim.frame) == early


ACTS = st.one_of(
    st.tuples(st.just("step"), st.integers(1, 12)),
    st.tuples(st.just("seek"), st.floats(0, 3)),
    st.tuples(st.just("set"), st.just("flock.count"), st.integers(0, 20)),
    st.tuples(st.just("set"), st.just("seed"), st.integers(0, 20)),
    st.tuples(
        st.just("edit_cue"),
        st.integers(0, 1),
        st.none() | st.fixed_dictionaries({"time": st.floats(0, 3), "over": st.floats(0, 1)}),
    ),
    st.tuples(st.just("add_cue"), st.sampled_from([{"cohesion.weight": 3}, {"flock.count": 9}]), st.floats(0, 1)),
    st.tuples(st.just("reset")),
)


@settings(max_examples=40)
@given(st.lists(ACTS, min_size=4, max_size=12))
def test_whatever_is_done_on_the_timeline_the_saved_take_replays_it(tmp_path_factory, acts):
    sim, path = Timeline(SCENE), tmp_path_factory.mktemp("takes") / "take.toml"
    for name, *arguments in acts:
        getattr(sim, name)(*arguments)
    sim.save(path)
    replay = flock3d.Simulation(flock3d.load_scene(path))
    assert bits(fly(replay, sim.frame.time)) == bits(sim.frame)
    assert bits(fly(replay, 1)) == bits(fly(sim, 1))


def test_in_landing_the_birds_enter_from_off_screen_and_are_all_seated_by_twelve_seconds():
    from flock3d.graphics.camera_modes import wanted_camera

    moments = list(frames(start(scene="landing"), 12, every=60))
    across = [wanted_camera(frame, 16 / 9).project(frame.birds.positions)[0][:, 0] * 9 / 16 for frame in moments]
    assert across[0].max() < -1
    assert np.abs(across[2]).max() < 1
    assert perched(moments[-1]).sum() == 300


@pytest.mark.parametrize(("key", "held"), [("scare.active", True), ("leader.turn", 1)])
@pytest.mark.parametrize("then", [lambda sim: sim.set("flock.noise", 2), Timeline.reset], ids=["a change", "a reset"])
def test_rewinding_into_a_held_key_does_not_leave_it_down(key, held, then):
    sim = Timeline(flock3d.load_scene("boids", {"flock.count": 3}))
    for value in (held, type(held)()):
        sim.set(key, value)
        sim.step(10)
    sim.seek(5 / 60)
    assert sim.scene.get(key)
    then(sim)
    sim.step(10)
    assert not sim.scene.get(key)
