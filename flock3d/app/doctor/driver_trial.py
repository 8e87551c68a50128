"""Trying out a graphics driver without a screen, for `flock3d doctor`."""

import statistics
from collections.abc import Iterator

import numpy as np
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context, is_software
from flock3d.graphics.quality import LADDER, Governor, Quality, name_of
from flock3d.graphics.renderer import Renderer
from flock3d.graphics.stopwatch import IN_FLIGHT, Stopwatch
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.files.storage import load_scene
from flock3d.sim.frame import Frame
from flock3d.sim.simulation import Simulation

SIZE = (1280, 720)
WARMING_UP, TIMED = 3, 5  # pictures; the first make the canvas and the copy of what stands still
BIRDS_COVER = (0.002, 0.2)  # of the test picture, at least and at most
A_MINUTE = 3600  # pictures


def driver(gl: Context) -> Iterator[str]:
    yield f"renderer: {gl.info['GL_RENDERER']}, by {gl.info['GL_VENDOR']}"
    yield f"OpenGL {gl.info['GL_VERSION']}; up to {gl.max_samples} samples a pixel"
    if is_software(gl):
        yield "This is a software renderer. If the machine has a GPU, install its driver."


def trial_picture(gl: Context) -> tuple[Image.Image, list[str]]:
    """The meadow, and what is wrong with it. Drivers differ in detail, so only its broad features are judged."""
    renderer, frame = Renderer(gl), _meadow().frame
    camera = Camera.of_scene(frame.scene, SIZE[0] / SIZE[1])
    renderer.draw(_meadow(birds=0).frame, camera, SIZE)
    empty = np.asarray(renderer.picture(), int)
    renderer.draw(frame, camera, SIZE)
    picture, error = renderer.picture(), gl.error
    pixels = np.asarray(picture, int)
    sky, ground = pixels[0].mean(axis=0), pixels[-1].mean(axis=0)
    covered = (np.abs(pixels - empty).max(axis=2) > 20).mean()
    faults = {
        f"the driver reports {error}": error != "GL_NO_ERROR",
        "the sky is not blue": sky[2] < sky[0] + 20,
        "the ground is not green": ground[1] < ground[2] + 20,
        f"the birds cover {covered:.2%} of it": not BIRDS_COVER[0] < covered < BIRDS_COVER[1],
    }
    return picture, [fault for fault, holds in faults.items() if holds]


def picture_times(gl: Context) -> Iterator[str]:
    """A table of the meadow's time at each quality, and what `auto` makes of it."""
    renderer, sim, stopwatch = Renderer(gl), _meadow(), Stopwatch(gl)
    frames = []
    for _ in range(WARMING_UP + TIMED + IN_FLIGHT):
        sim.step()
        frames.append(sim.frame)
    # On a GPU the wait is timed too, which shows up a driver whose timer queries cannot be believed.
    waiting = Stopwatch(gl, uses_queries=False) if stopwatch.uses_queries else None
    yield f"the meadow at {SIZE[0]}x{SIZE[1]}, ms a picture, by {'timer queries' if waiting else 'the clock'}:"
    yield f"  {'quality':<14}{'at rest':>9}{'orbiting':>10}" + ("  orbiting, by the clock" if waiting else "")
    at_rest, orbiting = {}, {}
    for quality in LADDER:
        at_rest[quality] = _usual_time(renderer, stopwatch, frames, quality, turn=0)
        orbiting[quality] = _usual_time(renderer, stopwatch, frames, quality, turn=1)
        row = f"  {name_of(quality):<14}{1000 * at_rest[quality]:9.1f}{1000 * orbiting[quality]:10.1f}"
        yield row + (f"{1000 * _usual_time(renderer, waiting, frames, quality, turn=1):24.1f}" if waiting else "")
    yield f"auto would choose {_chosen(at_rest)} at rest, and {_chosen(orbiting)} while orbiting"
    error = gl.error
    if error != "GL_NO_ERROR":
        raise Flock3DError(f"the driver reports {error}")


def _meadow(birds: int | None = None) -> Simulation:
    """Flown by numpy, so that pictures can be tried where numba is at fault."""
    count = {} if birds is None else {"flock.count": birds}
    return Simulation(load_scene("meadow", {"engine": "numpy", **count}))


def _usual_time(renderer: Renderer, stopwatch: Stopwatch, frames: list[Frame], quality: Quality, turn: float) -> float:
    """In seconds, with the camera turning so many degrees a picture."""
    camera, times = Camera.of_scene(frames[0].scene, SIZE[0] / SIZE[1]), []
    for index, frame in enumerate(frames):
        with stopwatch.picture(quality) as timed:
            renderer.draw(frame, camera.orbited(turn * index, 0), SIZE, quality, timed=timed)
        if stopwatch.latest:
            times.append(stopwatch.latest.seconds)
    return statistics.median(times[-TIMED:])


def _chosen(times: dict[Quality, float]) -> str:
    governor, used = Governor(), []
    for _ in range(A_MINUTE):
        used.append(governor.quality)
        governor.observe(times[governor.quality])
    return name_of(statistics.mode(used))
