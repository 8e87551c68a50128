"""Checking and timing the gpu engine. The benchmarks use this too."""

import copy
import math
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flock3d.app.filming import film
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import COMPUTE_VERSION, Context, is_software
from flock3d.engine.opengl.device import use_drawing_context
from flock3d.graphics.instancing.record import interpolation_ends
from flock3d.graphics.renderer import Renderer
from flock3d.scene.files.storage import load_scene
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.birds import DeviceBirds
from flock3d.sim.simulation import Simulation

TARGET_BIRDS = 1_000_000
SIZE = (1920, 1080)
FPS = 60  # pictures per simulated second
# Both are whole multiples of the interval between the engine's spatial sorts.
WARM_UP_FRAMES = 32
TIMED_FRAMES = 128
CHECKED_BIRDS = 2000
VELOCITY_TOLERANCE = 0.01  # m/s, against numpy after one step


class Rates(NamedTuple):
    pictures: float  # per second, including their steps
    dispatches: float  # per step
    sent: float  # bytes per step
    fetched: float  # bytes per step
    table: int  # bytes of the birds' table


def scaled_murmuration(count: int, changes: Changes | None = None) -> Scene:
    """The bundled murmuration with `count` birds at the same density. The roost is scaled to match."""
    bundled = load_scene("murmuration")
    scale = math.cbrt(count / bundled.flock.count)
    length_keys = ("start.center", "roost.position", "roost.radius")
    scaled = {key: scale * np.array(bundled.get(key)) for key in length_keys}
    return load_scene("murmuration", {"flock.count": count, **scaled, **(changes or {})})


def rates(gl: Context, count: int) -> Rates:
    """Simulate starlings and draw them at high quality, as fast as possible in one thread."""
    scene = scaled_murmuration(count, {"engine": "gpu"})
    renderer = Renderer(gl)
    times = np.arange(WARM_UP_FRAMES + TIMED_FRAMES) / FPS
    with use_drawing_context(gl) as device:
        for index, (frame, cameras) in enumerate(film(scene, times, lambda _: SIZE[0] / SIZE[1], lambda _: None)):
            renderer.draw(frame, cameras[0], SIZE)
            if index == WARM_UP_FRAMES - 1:
                gl.finish()
                start = time.perf_counter()
                traffic_before = device.traffic.copy()
        gl.finish()
        seconds = time.perf_counter() - start
        traffic = device.traffic - traffic_before
    latest = interpolation_ends(frame.birds)[1]
    if not isinstance(latest, DeviceBirds):
        raise Flock3DError(f"the gpu engine could not fly {count:,} birds")
    steps = TIMED_FRAMES / FPS / scene.dt
    dispatches, sent, fetched = (traffic[name] / steps for name in ("dispatches", "sent", "fetched"))
    return Rates(TIMED_FRAMES / seconds, dispatches, sent, fetched, 4 * math.prod(latest.population.table.size))


def run_gpu_trial(gl: Context) -> Iterator[str]:
    if gl.version_code < COMPUTE_VERSION:
        yield "not tried: it needs the compute shaders of OpenGL 4.3"
        return
    with use_drawing_context(gl):
        yield from _check_results()
    workload = f"{TARGET_BIRDS:,} starlings, simulated and drawn at {SIZE[0]}x{SIZE[1]}"
    if is_software(gl):
        yield f"{workload}: not timed on a software renderer"
    else:
        yield f"{workload}: {rates(gl, TARGET_BIRDS).pictures:.1f} frames a second; the goal is {FPS}"


def _check_results() -> Iterator[str]:
    reference = Simulation(scaled_murmuration(CHECKED_BIRDS, {"engine": "numpy"}))
    reference.step(2)
    first, second = copy.copy(reference), copy.copy(reference)
    for sim in (first, second):
        sim.set("engine", "gpu")
    for sim in (reference, first, second):
        sim.step()
    errors = np.abs(first.frame.birds.velocities - reference.frame.birds.velocities).max(axis=1)
    # A few birds may differ, since a tie between neighbours can go either way. A NaN fails this too.
    if not np.quantile(errors, 0.99) < VELOCITY_TOLERANCE:
        raise Flock3DError(f"its step differs from numpy's by up to {errors.max():.3g} m/s")
    yield "a step agrees with numpy's"

    first.step(20)
    second.step(20)
    if not np.array_equal(first.frame.birds.positions, second.frame.birds.positions):
        raise Flock3DError("two runs of one scene differ")
    yield "a second run gave the same bits"
