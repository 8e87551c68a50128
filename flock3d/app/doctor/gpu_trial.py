"""Trying out the gpu engine, for `flock3d doctor` and the benchmark."""

import copy
import math
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from flock3d.app.filming import film
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import TO_COMPUTE, Context, is_software
from flock3d.engine.opengl.device import computing_in
from flock3d.graphics.instances import ends_of
from flock3d.graphics.renderer import Renderer
from flock3d.scene.files.storage import load_scene
from flock3d.scene.settings import Scene
from flock3d.sim.birds import Resident
from flock3d.sim.simulation import Simulation

GOAL, SIZE, FPS = 1_000_000, (1920, 1080), 60  # birds, pixels, and pictures a simulated second
WARMING_UP, TIMED = 32, 128  # pictures; each is whole rounds from one sorting to the next
CHECKED = 2000  # birds
AGREES_WITHIN = 0.01  # m/s after a step


class Rates(NamedTuple):
    pictures: float  # a second, with their steps
    dispatches: float  # a step
    sent: float  # bytes a step
    fetched: float
    table: int  # bytes


def murmuration_of(count: int, changes: dict[str, Any] | None = None) -> Scene:
    """At the bundled spacing, with the roost and the view grown to match."""
    bundled = load_scene("murmuration")
    scale = math.cbrt(count / bundled.flock.count)
    lengths = ("start.center", "roost.position", "roost.radius", "camera.distance")
    grown = {key: scale * np.array(bundled.get(key)) for key in lengths}
    return load_scene("murmuration", {"flock.count": count} | grown | (changes or {}))


def rates(gl: Context, count: int) -> Rates:
    """Of starlings that are simulated and drawn at `high` as fast as can be, in one thread."""
    scene, renderer = murmuration_of(count, {"engine": "gpu"}), Renderer(gl)
    times = np.arange(WARMING_UP + TIMED) / FPS
    with computing_in(gl) as device:
        for index, (frame, cameras) in enumerate(film(scene, times, lambda _: SIZE[0] / SIZE[1], lambda _: None)):
            renderer.draw(frame, cameras[0], SIZE)
            if index == WARMING_UP - 1:
                gl.finish()
                began, before = time.perf_counter(), device.traffic.copy()
        gl.finish()
        seconds, traffic, steps = time.perf_counter() - began, device.traffic - before, TIMED / FPS / scene.dt
    if not isinstance(latest := ends_of(frame.birds)[1], Resident):
        raise Flock3DError(f"the gpu engine could not fly {count:,} birds")
    table = latest.population.table
    dispatches, sent, fetched = (traffic[name] / steps for name in ("dispatches", "sent", "fetched"))
    return Rates(TIMED / seconds, dispatches, sent, fetched, 4 * math.prod(table.size))


def try_the_gpu_engine(gl: Context) -> Iterator[str]:
    if gl.version_code < TO_COMPUTE:
        yield "not tried: it needs the compute shaders of OpenGL 4.3"
        return
    with computing_in(gl):
        plain = Simulation(murmuration_of(CHECKED, {"engine": "numpy"}))
        plain.step(2)
        first, second = copy.copy(plain), copy.copy(plain)
        for sim in (first, second):
            sim.set("engine", "gpu")
        for sim in (plain, first, second):
            sim.step()
        apart = np.abs(first.frame.birds.velocities - plain.frame.birds.velocities).max(axis=1)
        if not np.quantile(apart, 0.99) < AGREES_WITHIN:  # a tie between neighbours may go either way
            raise Flock3DError(f"its step differs from numpy's by up to {apart.max():.3g} m/s")
        yield "a step agrees with numpy's"
        first.step(20)
        second.step(20)
        if not np.array_equal(first.frame.birds.positions, second.frame.birds.positions):
            raise Flock3DError("two runs of one scene differ")
        yield "a second run gave the same bits"
    goal = f"{GOAL:,} starlings, simulated and drawn at {SIZE[0]}x{SIZE[1]}"
    if is_software(gl):
        yield f"{goal}: not timed on a software renderer"
    else:
        yield f"{goal}: {rates(gl, GOAL).pictures:.1f} frames a second; the goal is {FPS}"
