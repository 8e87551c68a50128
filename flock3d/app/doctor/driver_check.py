"""Checking a graphics driver without a screen."""

import statistics
from collections.abc import Iterator

import numpy as np
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context, is_software
from flock3d.graphics.camera_modes import wanted_camera
from flock3d.graphics.frame_timer import IN_FLIGHT, FrameTimer
from flock3d.graphics.quality import QUALITY_LEVELS, Governor, Quality, name_of
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.files.storage import load_scene
from flock3d.sim.frame import Frame
from flock3d.sim.simulation import Simulation

SIZE = (1280, 720)
WARMUP_FRAMES = 3  # the first pictures allocate the canvas and cache the static scenery
TIMED_FRAMES = 5
# The fraction of the test picture that the birds should cover.
MIN_BIRD_COVERAGE = 0.001
MAX_BIRD_COVERAGE = 0.2
GOVERNOR_FRAMES = 3600  # a minute


def describe_driver(gl: Context) -> Iterator[str]:
    yield f"renderer: {gl.info['GL_RENDERER']}, by {gl.info['GL_VENDOR']}"
    yield f"OpenGL {gl.info['GL_VERSION']}; up to {gl.max_samples} samples a pixel"
    if is_software(gl):
        yield "This is a software renderer. If the machine has a GPU, install its driver."


def raise_on_gl_error(gl: Context) -> None:
    error = gl.error
    if error != "GL_NO_ERROR":
        raise Flock3DError(f"the driver reports {error}")


def render_test_picture(gl: Context) -> tuple[Image.Image, list[str]]:
    """Return a picture of the meadow, and what is wrong with it. Drivers differ in detail, so the tests are coarse."""
    renderer = Renderer(gl)
    frame = _meadow().frame
    camera = _camera(frame)
    renderer.draw(_meadow(birds=0).frame, camera, SIZE)
    without_birds = np.asarray(renderer.read_image(), int)
    renderer.draw(frame, camera, SIZE)
    picture = renderer.read_image()
    error = gl.error

    pixels = np.asarray(picture, int)
    sky_red, _, sky_blue = pixels[0].mean(axis=0)
    _, ground_green, ground_blue = pixels[-1].mean(axis=0)
    coverage = (np.abs(pixels - without_birds).max(axis=2) > 20).mean()
    problems = []
    if error != "GL_NO_ERROR":
        problems.append(f"the driver reports {error}")
    if sky_blue < sky_red + 20:
        problems.append("the sky is not blue")
    if ground_green < ground_blue + 20:
        problems.append("the ground is not green")
    if not MIN_BIRD_COVERAGE < coverage < MAX_BIRD_COVERAGE:
        problems.append(f"the birds cover {coverage:.2%} of it")
    return picture, problems


def time_qualities(gl: Context) -> Iterator[str]:
    """Yield a table of the meadow's drawing time at each quality, and then the quality that `auto` would choose."""
    renderer = Renderer(gl)
    frame_timer = FrameTimer(gl)
    sim = _meadow()
    frames = []
    for _ in range(WARMUP_FRAMES + TIMED_FRAMES + IN_FLIGHT):
        sim.step()
        frames.append(sim.frame)
    # A GPU is also timed by the clock, which exposes a driver whose timer queries are wrong.
    wall_clock = FrameTimer(gl, uses_queries=False) if frame_timer.uses_queries else None
    yield f"the meadow at {SIZE[0]}x{SIZE[1]}, ms a picture, by {'timer queries' if wall_clock else 'the clock'}:"
    yield f"  {'quality':<14}{'at rest':>9}{'orbiting':>10}" + ("  orbiting, by the clock" if wall_clock else "")
    at_rest = {}
    orbiting = {}
    for quality in QUALITY_LEVELS:
        at_rest[quality] = _median_seconds(renderer, frame_timer, frames, quality, degrees_per_frame=0)
        orbiting[quality] = _median_seconds(renderer, frame_timer, frames, quality, degrees_per_frame=1)
        row = f"  {name_of(quality):<14}{1000 * at_rest[quality]:9.1f}{1000 * orbiting[quality]:10.1f}"
        if wall_clock:
            row += f"{1000 * _median_seconds(renderer, wall_clock, frames, quality, degrees_per_frame=1):24.1f}"
        yield row
    yield f"auto would choose {_auto_choice(at_rest)} at rest, and {_auto_choice(orbiting)} while orbiting"
    raise_on_gl_error(gl)


def _meadow(birds: int | None = None) -> Simulation:
    """On the numpy engine, so that drawing can be checked even if LLVM is broken."""
    count = {} if birds is None else {"flock.count": birds}
    return Simulation(load_scene("meadow", {"engine": "numpy", "look.time_of_day": 15, **count}))


def _camera(frame: Frame) -> Camera:
    return wanted_camera(frame, SIZE[0] / SIZE[1])


def _median_seconds(
    renderer: Renderer, frame_timer: FrameTimer, frames: list[Frame], quality: Quality, degrees_per_frame: float
) -> float:
    camera = _camera(frames[0])
    times = []
    for index, frame in enumerate(frames):
        with frame_timer.measure(quality) as timed:
            renderer.draw(frame, camera.orbited(degrees_per_frame * index, 0), SIZE, quality, timed=timed)
        if frame_timer.latest:
            times.append(frame_timer.latest.seconds)
    return statistics.median(times[-TIMED_FRAMES:])


def _auto_choice(seconds: dict[Quality, float]) -> str:
    """Simulate the governor on these times, and name the quality that it uses most."""
    governor = Governor()
    used = []
    for _ in range(GOVERNOR_FRAMES):
        used.append(governor.quality)
        governor.observe(seconds[governor.quality])
    return name_of(statistics.mode(used))
