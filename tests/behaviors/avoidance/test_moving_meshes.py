"""Meshes that move: birds stay out of them, flee them, and alarm each other."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

import flock3d
from flock3d import State
from flock3d.sim.frame import Span, frame_of
from flock3d.sim.loop.loop import Loop
from tests.animated_files import AnimatedFile, about, block, sliding, swinging_arm, winding_numbers
from tests.helpers import BARE, CALM, ENGINES, NO_RULES, bits, corrections, fly, frames, norm, perched, start

VAN = np.array([4.0, 3.0, 2.5])  # m
SLUGGISH = {"flock.max_acceleration": 0.5, "flock.min_speed": 0, "flock.cruise_speed": 1, "flock.realism": 0}


def shuttling(tmp_path, reach, height, seconds=60):
    """A van that goes to and fro along x at 15 m/s, and a function of the time that gives its centre."""
    times = np.arange(0, seconds + 5, 2 * reach / 15)
    xs = reach * (-1.0) ** np.arange(1, len(times) + 1)
    path = sliding(tmp_path / "van.glb", block(*VAN), times, [(x, height, 0) for x in xs])
    return path, lambda time: np.array([np.interp(time, times, xs), height, 0])


def count_inside(frame, center):
    return np.all(abs(frame.birds.positions - center(frame.time)) < VAN / 2, axis=1).sum()


def sitting(changes=None, **car):
    meshes = [{"path": "square", "perches": 60}, {"path": "car", **car}]
    return start(
        {"flock.count": 60, "flock.model.size": 0.65, "start.perched": True, "meshes": meshes} | (changes or {})
    )


@pytest.mark.parametrize("seed", range(10))
def test_no_bird_is_inside_a_van_that_crosses_the_flock_at_15_m_s_for_a_minute(tmp_path, seed):
    path, center = shuttling(tmp_path, reach=20, height=6)
    goal = {"goal.weight": 4, "goal.position": [0, 6, 0]}
    sim = start(goal | {"seed": seed, "flock.count": 40, "meshes": [{"path": path}]})
    nearest = np.inf
    for frame in frames(sim, 60, every=7):
        assert not count_inside(frame, center)
        nearest = min(nearest, norm(frame.birds.positions - center(frame.time)).min())
    assert nearest < 3  # it did cross the flock


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"world.boundary": "wrap"},
        {"world.flat": True, "world.size": [16, 3, 8]},
        {"flock.flight": "newtonian", "obstacles": [{"center": [4, 1.5, 0], "radius": 1.5}]},
    ],
    ids=["crushed against walls", "wrapped", "flat", "particles, crushed against a sphere"],
)
def test_birds_too_slow_to_dodge_are_pushed_and_never_get_inside(tmp_path, changes):
    path, center = shuttling(tmp_path, reach=12, height=1.5)
    crowd = {"flock.count": 200, "world.size": [16, 4, 8], "start.size": [16, 4, 8], "meshes": [{"path": path}]}
    sim = start(SLUGGISH | NO_RULES | crowd | changes)
    half_box = np.array(sim.scene.world.size) / 2
    for frame in frames(sim, 3.5):
        assert not count_inside(frame, center)
        assert (abs(frame.birds.positions - half_box * (0, 1, 0)) <= half_box).all()
        assert frame.world.is_free(frame.birds.positions.T).all()
    assert corrections(sim) > 100


@ENGINES
def test_a_bird_in_the_way_is_carried_along_at_the_meshs_speed_even_by_a_sheet(tmp_path, engine):
    sheet = trimesh.Trimesh([(0, -50, -50), (0, 100, -50), (0, -50, 100)], [(0, 1, 2)])
    path = sliding(tmp_path / "sheet.glb", sheet, [0, 1], [(-1, 1000, 0), (29, 1000, 0)])
    changes = BARE | SLUGGISH | {"engine": engine, "meshes": [{"path": path}], "avoidance.method": "field"}
    sim = start(changes, positions=[[0, 1000, 0]], velocities=[[0, 0, 1]])
    x, _, z = fly(sim, 0.1).birds.positions[0]
    assert x == pytest.approx(2, abs=0.01)
    assert z == pytest.approx(0.1, abs=0.01)


def test_a_bird_flies_through_the_hole_of_a_moving_ring(tmp_path):
    ring = trimesh.creation.torus(5, 0.3, 24, 8)
    path = sliding(tmp_path / "ring.glb", ring, [0, 1], [(0, 1000, 8), (0, 1000, -2)])
    sim = start(BARE | {"meshes": [{"path": path}]}, positions=[[0, 1000, 0]], velocities=[[0, 0, 8]])
    assert fly(sim, 1).birds.positions[0] == pytest.approx([0, 1000, 8], abs=0.3)
    assert not corrections(sim)


def test_a_turning_blade_sweeps_birds_before_it(tmp_path):
    file = AnimatedFile()
    blade = file.node("Blade", block(6, 4, 0.2, at=(3.5, 2, 0)))
    file.clip(blade, [0, 0.5, 1], rotation=about("y", [0, 90, 180]))
    meshes = [{"path": file.save(tmp_path / "blade.glb")}]
    sim = start(CALM | NO_RULES | SLUGGISH | {"meshes": meshes}, positions=[[2, 2, -0.5]], velocities=[[0, 0.1, 0]])
    for frame in frames(sim, 0.4):
        x, _, z = frame.birds.positions[0]
        assert np.degrees(np.arctan2(-z, x)) > 180 * frame.time
    assert corrections(sim)


def test_a_mesh_that_is_cut_to_another_place_sweeps_nothing_and_traps_no_bird(tmp_path):
    path = sliding(tmp_path / "van.glb", block(*VAN), [0, 0.1], [(-20, 5, 0), (10, 5, 0)], "STEP")
    changes = CALM | NO_RULES | SLUGGISH | {"meshes": [{"path": path}]}
    sim = start(changes, positions=[[0, 5, 0], [10, 5, 1]], velocities=[[0, 0.1, 0]] * 2)
    frame = fly(sim, 0.2)
    assert frame.birds.positions[0] == pytest.approx([0, 5, 0], abs=0.2)
    assert not count_inside(frame, lambda _: (10, 5, 0))
    assert frame.birds.positions[1] == pytest.approx([10, 5, 1], abs=0.5)


def test_birds_start_and_are_placed_outside_a_mesh_where_it_is_at_that_time(tmp_path):
    path, center = shuttling(tmp_path, reach=15, height=5)
    sim = start({"meshes": [{"path": path}]}, positions=[center(0)] * 2, velocities=[[0, 0, 8]] * 2)
    assert not count_inside(sim.frame, center)
    fly(sim, 0.5)
    sim.set_state(positions=center(0.5) + 0.1)
    assert not count_inside(sim.frame, center)
    target = np.add(sim.frame.birds.positions[0], (0, 0, 0.1))
    sim.set("meshes.0.position", target - center(0.5))
    assert not count_inside(sim.frame, lambda _: target)


def test_birds_stay_out_of_a_skinned_mesh_and_come_close_to_it(tmp_path):
    path, faces, vertices_at = swinging_arm(tmp_path / "arm.glb")
    crowd = {"flock.count": 300, "world.size": [8, 8, 8], "meshes": [{"path": path}]}
    sim = start(SLUGGISH | NO_RULES | crowd)
    sim.set_state(positions=np.random.default_rng(0).uniform((0, 4.6, -3), (3, 5.4, -0.8), (300, 3)))
    gaps = []
    for frame in frames(sim, 1, every=12):
        surface = trimesh.Trimesh(vertices_at(frame.time), faces, process=False)
        assert (winding_numbers(frame.birds.positions, surface.triangles) < 0.5).all()
        points, _ = trimesh.sample.sample_surface(surface, 1500, seed=0)
        gaps.append(norm(frame.birds.positions[:, None] - points).min())
    assert corrections(sim) > 100
    assert max(gaps[1:]) < 0.2


def test_the_bits_depend_neither_on_the_grouping_of_steps_nor_on_rewinding():
    one_by_one, at_once = sitting(startle=2), sitting(startle=2)
    for _ in range(300):
        one_by_one.step()
    at_once.step(300)
    assert bits(one_by_one.frame) == bits(at_once.frame)
    at_once.reset()
    at_once.step(127)
    at_once.step(173)
    assert bits(one_by_one.frame) == bits(at_once.frame)


def test_sitting_birds_wait_until_the_car_is_within_its_startle_and_then_burst_up():
    sim = sitting(startle=4)
    nose_reaches = 3 + (sim.frame.birds.positions[:, 0].min() - 4 - 2.15) / 15  # s, at the soonest
    assert perched(fly(sim, nose_reaches - 0.05)).all()
    assert not perched(fly(sim, 0.4)).all()
    frame = fly(sim, 1.6)
    assert (frame.birds.states == State.FLYING).all()
    assert frame.birds.positions[:, 1].min() > 2


def test_with_no_startle_they_leave_in_time_and_none_is_touched():
    sim = sitting()
    assert perched(fly(sim, 1.5)).all()
    assert not perched(fly(sim, 3)).any()
    assert not corrections(sim)


def test_an_alarm_spreads_from_bird_to_bird_beyond_the_startle_and_dies_away(tmp_path):
    path = sliding(tmp_path / "cat.glb", block(0.5, 0.5, 0.5), [0, 1, 2], [(-16, 6, 0), (-11.5, 6, 0), (-30, 6, 0)])
    poles = [
        {"start": [-10, 6, 0], "end": [10, 6, 0], "perches": 24},
        {"start": [-3, 6, 15], "end": [3, 6, 15], "perches": 6},
    ]
    changes = {"flock.count": 27, "start.perched": True, "poles": poles, "perching.stop_mode": True}
    sim = start(changes | {"perching.takeoff_rate": 0, "meshes": [{"path": path, "startle": 2.5, "avoid": False}]})
    x, _, z = sim.frame.birds.positions.T
    sat_for = np.cumprod([perched(frame) for frame in frames(sim, 3.5, every=2)], axis=0).sum(axis=0) / 30
    on_first = z < 5
    assert (sat_for[on_first] < 3).all()
    assert np.corrcoef(x[on_first], sat_for[on_first])[0, 1] > 0.9
    assert (sat_for[~on_first] > 3.5).all()
    assert perched(fly(sim, 40)).mean() > 0.8


@pytest.mark.parametrize("z", [-2.5, 2.5])
def test_a_flying_bird_turns_away_from_a_still_mesh_within_its_startle(tmp_path, z):
    block(1, 1, 1).export(tmp_path / "scarecrow.stl")

    def sideways(startle):
        meshes = [
            {"path": str(tmp_path / "scarecrow.stl"), "position": [0, 1000, 0], "startle": startle, "avoid": False}
        ]
        sim = start(BARE | {"meshes": meshes}, positions=[[-6, 1000, z]], velocities=[[8, 0, 0]])
        return fly(sim, 1.5).birds.positions[0, 2] / z

    assert sideways(1.9) == pytest.approx(1)
    assert sideways(3) > 2


def test_a_flying_bird_sidesteps_a_van_that_comes_from_behind(tmp_path):
    path = sliding(tmp_path / "van.glb", block(*VAN), [0, 3], [(-15, 1000, 0), (45, 1000, 0)])
    sim = start(BARE | {"meshes": [{"path": path}]}, positions=[[0, 1000, 0.3]], velocities=[[8, 0, 0]])
    assert fly(sim, 2).birds.positions[0, 2] > 1.5
    assert not corrections(sim)


def test_a_loop_shows_the_mesh_where_its_birds_meet_it(tmp_path):
    path, center = shuttling(tmp_path, reach=12, height=1.5)
    crowd = {"flock.count": 100, "world.size": [16, 4, 8], "meshes": [{"path": path}], "flock.cruise_speed": 4}
    loop = Loop(flock3d.load_scene("boids", crowd), Span(0.5, 2.4))
    loop.step(round(2.9 / loop.scene.dt))
    for _ in range(60):
        loop.step()
        assert loop.frame.animation_time == pytest.approx(loop.frame.time)
        seam = frame_of(loop._seams[0]._run)  # before it is blended into the start
        assert not count_inside(replace(seam, time=loop.frame.time), center)


@pytest.mark.parametrize("degrees", [-90, 90])
def test_a_turning_sail_startles_the_bird_that_it_swings_toward_and_not_the_one_behind_it(tmp_path, degrees):
    file = AnimatedFile()
    sail = file.node("Sail", block(20, 6, 0.2), translation=[0, 6, 0])
    file.clip(sail, [0, 4], rotation=about("y", [0, degrees]))
    poles = [{"start": [8, 6, z], "end": [9.5, 6, z], "perches": 1} for z in (-3, 3)]
    meshes = [{"path": file.save(tmp_path / "sail.glb")}]
    frame = fly(start({"flock.count": 2, "start.perched": True, "poles": poles, "meshes": meshes}), 0.6)
    is_ahead = frame.birds.positions[:, 2] * degrees < 0
    assert perched(frame).tolist() == (~is_ahead).tolist()
