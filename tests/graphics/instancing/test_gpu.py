"""Drawing birds from the gpu engine's own buffers."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from flock3d import Flock3DError
from flock3d.app.doctor import gpu_trial
from flock3d.engine.errors import DeviceError
from flock3d.engine.opengl.device import use_drawing_context
from flock3d.graphics.instancing.gpu import DRAW_COMMAND, LOD_COUNT
from flock3d.graphics.instancing.record import RECORD
from flock3d.graphics.quality import HIGH, MEDIUM
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import interpolate_frames
from tests.helpers import fly, perched, start

pytestmark = pytest.mark.gpu


@pytest.fixture
def device(gl):
    with use_drawing_context(gl) as device:
        yield device


def fetched(frame):
    return replace(frame, species={name: birds.subset(np.arange(len(birds))) for name, birds in frame.species.items()})


@pytest.mark.parametrize(
    ("scene", "changes", "seconds", "distance", "quality"),
    [
        ("meadow", {"leader.mode": "wander", "flock.variation": 0.2}, 0.25, 6, HIGH),
        ("pole", {"perching.stop_mode": True, "dt": 0.05}, 6, 4, MEDIUM),
        ("boids", {"world.boundary": "wrap", "look.color_by": "speed"}, 1.1, 12, MEDIUM),
        ("murmuration", {"flock.count": 1500}, 0.27, 30, HIGH),
    ],
)
def test_birds_look_as_they_do_when_fetched_and_sent_again(device, render, scene, changes, seconds, distance, quality):
    sim = start({"engine": "gpu", "flock.count": 200} | changes, scene)
    before = fly(sim, seconds - sim.scene.dt)
    frame = interpolate_frames(before, fly(sim, sim.scene.dt), 0.3)
    seats = frame.birds.positions[perched(frame)]
    camera = Camera(seats[0] if len(seats) else frame.overview().center, distance, 30, 10, 45)
    nobody = replace(frame, species={name: birds.empty() for name, birds in frame.species.items()})
    ours, theirs, empty = (render(each, camera, quality=quality) for each in (frame, fetched(frame), nobody))
    covered = (np.abs(theirs - empty).max(axis=2) > 12).sum()
    assert covered > 400
    assert (np.abs(ours - theirs).max(axis=2) > 12).sum() < 0.06 * covered


def test_nothing_is_fetched_for_a_picture_and_only_birds_in_view_get_a_mesh_within_the_budget(gl, device):
    sim = start({"engine": "gpu", "flock.count": 3000})
    renderer = Renderer(gl)
    frame = fly(sim, 0.1)
    traffic = device.traffic.copy()

    def triangles_drawn(camera, quality):
        with gl.query(primitives=True) as query:
            renderer.draw(frame, camera, (320, 240), replace(quality, bird_shadows="none"), birds_only=True)
        return query.primitives - 3000 - 2  # each bird also has a sprite, and grading is a quad

    at_them = Camera(frame.overview().center, 8, 0, 0, 45)
    triangles_drawn(at_them, MEDIUM)  # the first picture also measures the model's silhouettes
    assert 30_000 < triangles_drawn(at_them, MEDIUM) <= MEDIUM.triangle_budget
    assert 1000 < triangles_drawn(at_them, replace(MEDIUM, triangle_budget=9000)) <= 9000
    assert triangles_drawn(Camera(np.array([0, 60.0, 0]), 1, 0, -80, 45), MEDIUM) == 0
    assert device.traffic == traffic


@pytest.mark.parametrize("count", [50, 5000])
def test_each_level_has_its_birds_in_the_order_of_their_rows_so_that_pictures_repeat(gl, device, count):
    frame = fly(start({"engine": "gpu", "flock.count": count}), 0.02)
    renderer = Renderer(gl)
    renderer.draw(frame, Camera(frame.overview().center, 8, 0, 0, 45), (320, 240), MEDIUM, birds_only=True)
    instances = renderer._creatures[0]._instances
    places = np.frombuffer(instances.buffer.read(), RECORD)["position_span"]
    row_at = {tuple(place[:3]): row for row, place in enumerate(places[:count])}
    drawn = np.frombuffer(instances._commands.read(), DRAW_COMMAND, LOD_COUNT)["instance_count"]
    filled = [level[:birds] for level, birds in zip(instances.lods, drawn, strict=False)]
    levels = [[row_at[tuple(place[:3])] for place in places[level]] for level in filled]
    assert levels == [sorted(rows) for rows in levels]
    assert sorted(chain(*levels)) == np.flatnonzero(places[:count, 3] < 0).tolist() != []


def test_a_device_error_while_drawing_gives_the_gpu_engines_own_message(gl, device, monkeypatch):
    frame = fly(start({"engine": "gpu", "flock.count": 20}), 0.02)

    def fail(*_):
        raise DeviceError("there is too little graphics memory")

    monkeypatch.setattr("flock3d.graphics.instancing.gpu.resident", fail)
    with pytest.raises(Flock3DError, match=r"gpu engine cannot run: there is too little graphics memory\. The default"):
        Renderer(gl).draw(frame, Camera(frame.overview().center, 8, 0, 0, 45), (8, 8))


def test_the_doctor_checks_the_gpu_engine_and_times_it_on_a_real_gpu_alone(gl, monkeypatch):
    for name, value in {
        "CHECKED_BIRDS": 300,
        "TARGET_BIRDS": 500,
        "SIZE": (64, 36),
        "WARM_UP_FRAMES": 4,
        "TIMED_FRAMES": 8,
    }.items():
        monkeypatch.setattr(gpu_trial, name, value)
    *checks, last = gpu_trial.run_gpu_trial(gl)
    assert checks == ["a step agrees with numpy's", "a second run gave the same bits"]
    assert last.endswith("not timed on a software renderer")
    monkeypatch.setattr(gpu_trial, "is_software", lambda _: False)
    assert list(gpu_trial.run_gpu_trial(gl))[-1].endswith("frames a second; the goal is 60")
