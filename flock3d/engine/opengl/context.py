"""Creating an OpenGL context, and finding out what it can do."""

import os
import re
import sys
from collections.abc import Iterator
from typing import Any

import moderngl

from flock3d.engine.errors import ContextError

Context = moderngl.Context

DRAW_VERSION = 330  # OpenGL 3.3
COMPUTE_VERSION = 430  # OpenGL 4.3, which has compute shaders
MOST_DEVICES = 32
DEVICE_REFUSED = re.compile(r"egl\w+ failed|OpenGL version")
SOFTWARE_RENDERERS = re.compile(
    r"llvmpipe|softpipe|swrast|\bSWR\b|SwiftShader|Software|Basic Render|GDI Generic", re.IGNORECASE
)


def candidate_versions() -> tuple[int, ...]:
    """The versions to try, in order. NVIDIA's driver gives no more than is asked for; macOS has no compute shaders."""
    return (DRAW_VERSION,) if sys.platform == "darwin" else (COMPUTE_VERSION, DRAW_VERSION)


def new_context() -> Context:
    """Create a context that needs no screen, and make it current in this thread."""
    failures: list[str] = []
    for options in _ways_in(failures):
        for version in candidate_versions():
            try:
                return moderngl.create_context(require=version, standalone=True, **options)
            except Exception as error:  # moderngl raises nothing more specific
                failure = str(error)
        failures.append(failure)
    reasons = "; ".join(dict.fromkeys(failures))
    raise ContextError(reasons)


def current_context() -> Context:
    """The context that a window has made current in the calling thread."""
    moderngl.init_context()
    return moderngl.get_context()


def _ways_in(failures: list[str]) -> Iterator[dict[str, Any]]:
    """Each EGL device and then the platform's own backend. A server lists devices that it may not open."""
    if sys.platform == "linux":
        for index in range(MOST_DEVICES):
            yield {"backend": "egl", "device_index": index}
            if not DEVICE_REFUSED.search(failures[-1]):  # there is no EGL, or no further device
                break
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield {}


def is_software(gl: Context) -> bool:
    """Whether the CPU does the rendering, because there is no GPU or no driver for it."""
    return bool(SOFTWARE_RENDERERS.search(gl.info["GL_RENDERER"]))


def has_hardware_compute(gl: Context) -> bool:
    return gl.version_code >= COMPUTE_VERSION and not is_software(gl)


TO_COMPUTE = COMPUTE_VERSION  # TEMPORARY
TO_DRAW = DRAW_VERSION  # TEMPORARY
versions_to_ask_for = candidate_versions  # TEMPORARY
is_worth_computing_on = has_hardware_compute  # TEMPORARY
