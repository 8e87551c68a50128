"""The table of checks. Each yields lines of findings, and fails by raising.

The checks that draw import their modules late, since those need the optional packages.
"""

import os
import platform
import re
import statistics
import sys
import textwrap
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files.writing import atomic_write
from flock3d.core.release import VERSION
from flock3d.engine.environment import cache_folder, thread_count
from flock3d.scene.files.storage import load_scene
from flock3d.sim.engines import engine_errors
from flock3d.sim.simulation import Simulation

PICTURE_VARIABLE = "FLOCK3D_DOCTOR_PICTURE"  # tells a check's process where to save the test picture
TIMED_BIRDS = 10_000
TIMED_STEPS = 20
LINE_WIDTH = 110
# Of the environment variables that change what is computed or which driver draws.
ENV_PREFIXES = re.compile(
    r"FLOCK3D_(THREADS|CACHE_DIR|CPU)|MESA_|LIBGL_|GALLIUM_|GLCONTEXT_|__GLX?_|__EGL_|__NV_|DRI_PRIME|XDG_SESSION_TYPE"
)
REINSTALL = "Install flock3d into a fresh virtual environment"

Findings = Callable[[], Iterator[str]]


@dataclass(frozen=True)
class Check:
    title: str
    findings: Findings
    advice: str  # printed if it fails
    draws: bool = False  # it is skipped if the extra "draw" is not installed


def report(findings: Findings) -> None:
    """Run a check, and exit with a message if it fails. Each finding is flushed, so that it survives a crash."""
    try:
        for line in findings():
            print(line, flush=True)
    except Flock3DError as error:
        sys.exit(textwrap.fill(str(error), LINE_WIDTH))
    except Exception as error:
        origin = traceback.extract_tb(error.__traceback__)[-1]
        sys.exit(f"{type(error).__name__}: {error}\nin {origin.filename}, line {origin.lineno}")


def check_versions() -> Iterator[str]:
    yield f"Python {platform.python_version()} on {platform.platform()}"
    yield f"flock3d {VERSION}"
    requirements = [line for line in metadata.requires("flock3d") or [] if not re.search(r"extra == .dev.", line)]
    names = sorted({re.split(r"[^\w-]", line)[0] for line in requirements} - {"flock3d"})
    found = {name: _version_of(name) for name in names}
    installed = " ".join(f"{name}=={version}" for name, version in found.items() if version)
    yield textwrap.fill(installed, LINE_WIDTH, break_on_hyphens=False)
    absent = [name for name, version in found.items() if not version]
    if absent:
        yield f"not installed: {', '.join(absent)}"
    yield from (f"{name}={value}" for name, value in sorted(os.environ.items()) if ENV_PREFIXES.match(name))


def _version_of(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def check_threads() -> Iterator[str]:
    from llvmlite import binding

    yield f"processor: {platform.machine()}, {binding.get_host_cpu_name()}; cores: {os.cpu_count()}"
    with engine_errors():
        yield f"threads for a step: {thread_count()}"
    yield f"cache: {cache_folder()}"


def check_step() -> Iterator[str]:
    scene = load_scene("boids", {"flock.count": TIMED_BIRDS, "world.size": [200, 100, 200]})
    sim = Simulation(scene)
    rerun = Simulation(scene)
    yield f"the first step, which includes loading or compiling: {_time_call(sim.step):.1f} s"
    median = statistics.median(_time_call(sim.step) for _ in range(TIMED_STEPS))
    yield f"{TIMED_BIRDS:,} birds: {1000 * median:.1f} ms"
    rerun.step(1 + TIMED_STEPS)
    if not np.array_equal(sim.frame.birds.positions, rerun.frame.birds.positions):  # a NaN fails this too
        raise Flock3DError("two runs of one scene differ")
    yield "a second run gave the same bits"


def _time_call(function: Callable[[], object]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def check_drawing_packages() -> Iterator[str]:
    require("draw", "drawing")
    yield "installed"


def check_pictures() -> Iterator[str]:
    from flock3d.app.doctor import driver_check
    from flock3d.graphics.context import headless_context

    gl = headless_context()
    yield from driver_check.describe_driver(gl)
    picture, problems = driver_check.render_test_picture(gl)
    picture_path = os.environ.get(PICTURE_VARIABLE)
    if picture_path:
        with atomic_write(Path(picture_path)) as draft:
            picture.save(draft, "PNG")
    if problems:
        raise Flock3DError(f"the test picture is wrong: {'; '.join(problems)}")
    yield "the test picture has its sky, ground and birds"
    yield from driver_check.time_qualities(gl)


def check_gpu_engine() -> Iterator[str]:
    from flock3d.app.doctor.gpu_trial import run_gpu_trial
    from flock3d.graphics.context import headless_context

    yield from run_gpu_trial(headless_context())


def check_films() -> Iterator[str]:
    import av

    yield f"MP4 encoder: {av.Codec('libx264', 'w').name}"


def check_window() -> Iterator[str]:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        yield "not tried: there is no display. `flock3d render` and `flock3d run` need none."
        return
    from flock3d.app.doctor.window_check import measure_window

    yield from measure_window()


CHECKS = (
    Check("Versions", check_versions, f"{REINSTALL}, with pip or uv."),
    Check("Threads", check_threads, f"{REINSTALL}, unless FLOCK3D_THREADS is at fault."),
    Check(
        "A step",
        check_step,
        f"{REINSTALL}, to mend llvmlite. Until then, --set engine=numpy flies without it, more slowly.",
    ),
    Check(
        "Packages that draw", check_drawing_packages, "Tracks from `flock3d run` can be played on a machine that draws."
    ),
    Check(
        "Pictures without a screen",
        check_pictures,
        "Update the graphics driver. On Linux, GLCONTEXT_DEVICE_INDEX=1 chooses the next device, and "
        "LIBGL_ALWAYS_SOFTWARE=1 draws without the GPU. If a picture is wrong, attach the one that --picture keeps.",
        draws=True,
    ),
    Check(
        "The gpu engine",
        check_gpu_engine,
        "Update the graphics driver. The default engine needs no GPU.",
        draws=True,
    ),
    Check(
        "Films",
        check_films,
        "Install PyAV from its wheel, which has x264. A .gif or a folder/ of PNGs needs no x264.",
        draws=True,
    ),
    Check(
        "The window",
        check_window,
        "Update the graphics driver. A remote desktop or a virtual machine may offer no OpenGL 3.3; on Linux, "
        "LIBGL_ALWAYS_SOFTWARE=1 draws without the GPU. `flock3d render` needs no window.",
        draws=True,
    ),
)
