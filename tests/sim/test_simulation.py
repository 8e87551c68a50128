import copy
import subprocess
import sys

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError
from tests.helpers import bits, fly, perched, start

SMALL = {"flock.count": 40, "predators.count": 1}


def test_the_same_seed_gives_the_same_bits_and_another_seed_does_not():
    first, again, other = (bits(fly(start(SMALL | {"seed": seed}), 1)) for seed in (5, 5, 6))
    assert first == again != other


def test_a_frame_is_not_changed_by_later_steps():
    sim = start(SMALL)
    frame = sim.frame
    before = bits(frame)
    sim.step(5)
    sim.set("flock.count", 3)
    assert bits(frame) == before
    with pytest.raises(ValueError, match="read-only"):
        frame.birds.positions[0] = 0


def test_a_restored_state_steps_to_the_same_bits():
    sim = start(SMALL | {"perching.stop_mode": True, "perching.min_rest": 0, "perching.takeoff_rate": 1}, "pole")
    assert perched(fly(sim, 5)).any()
    snapshot = copy.copy(sim)
    assert bits(fly(sim, 1)) == bits(fly(snapshot, 1))


@pytest.mark.parametrize(
    "stage",
    [
        "compiled.steps.commit",
        "compiled.steps._latest_populations",
        "changes.remap_perches",
        "event_queue.EventQueue.after_firing",
    ],
)
def test_a_step_that_is_interrupted_has_not_happened(stage, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    events = [{"time": 0.1, "set": {"poles.0.perches": 5}}]
    sim = start(SMALL | {"perching.stop_mode": True, "events": events, "compare.enabled": True}, "pole")
    sim.step(5)
    before = bits(sim.frame)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(f"flock3d.sim.{stage}", interrupt)
        sim.step()
    assert bits(sim.frame) == before
    sim.step(25)
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 0.5)) == bits(sim.frame)


def test_reset_keeps_live_changes_and_rearms_events():
    events = [{"time": 0.5, "set": {"goal.weight": 3}}]
    sim = start(SMALL | {"events": events})
    sim.set({"cohesion.weight": 2, "seed": 9})
    assert fly(sim, 1).scene.goal.weight == 3
    sim.reset()
    assert (sim.frame.time, sim.scene.cohesion.weight, sim.scene.goal.weight) == (0, 2, 0)
    assert bits(fly(sim, 1)) == bits(fly(start(SMALL | {"events": events, "cohesion.weight": 2, "seed": 9}), 1))


def test_seed_and_dt_wait_for_the_next_reset():
    changed, untouched = start(SMALL), start(SMALL)
    changed.set({"seed": 77, "dt": 0.1})
    changed.step(10)
    untouched.step(10)
    assert bits(changed.frame) == bits(untouched.frame)


def test_view_settings_never_alter_the_flight():
    watched, untouched = start(SMALL), start(SMALL)
    watched.set({"camera.yaw": 90, "look.time_of_day": 19, "playback.speed": 3})
    assert bits(fly(watched, 0.5)) == bits(fly(untouched, 0.5))


def test_a_saved_run_replays_bit_for_bit(tmp_path):
    random = np.random.default_rng(1)
    sim = start(SMALL, "pole", positions=random.uniform(3, 9, (30, 3)), velocities=random.normal(size=(30, 3)))
    for change in ({"perching.stop_mode": True}, {"flock.count": 50, "seed": 4}, {"poles.0.perches": 3}, {"dt": 0.1}):
        sim.step(37)
        sim.set(change)
    sim.step(20)
    sim.save(tmp_path / "take.toml")
    replay = flock3d.Simulation(flock3d.load_scene(tmp_path / "take.toml"))
    replay.step(4 * 37 + 20)
    assert bits(replay.frame) == bits(sim.frame)


def test_a_refused_change_alters_nothing():
    sim = start(SMALL)
    before = sim.scene
    with pytest.raises(Flock3DError, match="min_speed"):
        sim.set({"flock.count": 7, "flock.min_speed": 50})
    sim.reset()
    assert sim.scene == before


@pytest.mark.parametrize(
    ("positions", "velocities", "cause"),
    [
        ([[0, 1]], None, r"shape \(N, 3\)"),
        ([[0, 1, 0]], [[0, 0, 1]] * 2, "1 positions but 2 velocities"),
        ([[0, np.nan, 0]], None, "start.positions"),
        ("birds", None, "numbers"),
    ],
)
def test_a_bad_starting_state_is_explained(positions, velocities, cause):
    with pytest.raises(Flock3DError, match=cause):
        start(positions=positions, velocities=velocities)


def test_simulating_loads_no_graphics_library():
    program = "import flock3d, sys; flock3d.Simulation(flock3d.load_scene('meadow')).step(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "llvmlite" in loaded
    assert not {"moderngl", "moderngl_window", "glfw", "imgui_bundle", "trimesh"} & set(loaded)
