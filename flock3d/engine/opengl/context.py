"""Getting an OpenGL context, and telling what it can do."""

import os
import re
import sys
from collections.abc import Iterator
from typing import Any

import moderngl

from flock3d.engine.errors import ContextError

Context = moderngl.Context

TO_DRAW, TO_COMPUTE = 330, 430  # versions of OpenGL
MOST_DEVICES = 32
DEVICE_REFUSED = re.compile(r"egl\w+ failed|OpenGL version")
SOFTWARE = re.compile(r"llvmpipe|softpipe|swrast|\bSWR\b|SwiftShader|Software|Basic Render|GDI Generic", re.IGNORECASE)


def versions_to_ask_for() -> tuple[int, ...]:
    """In turn. NVIDIA's driver gives no later version than is asked for, and macOS has no compute shaders."""
    return (TO_DRAW,) if sys.platform == "darwin" else (TO_COMPUTE, TO_DRAW)


def new_context() -> Context:
    """It needs no screen, and is current in this thread."""
    failures: list[str] = []
    for options in _ways_in(failures):
        for version in versions_to_ask_for():
            try:
                return moderngl.create_context(require=version, standalone=True, **options)
            except Exception as error:  # moderngl raises nothing more specific
                failure = str(error)
        failures.append(failure)
    reasons = "; ".join(dict.fromkeys(failures))
    raise ContextError(reasons)


def current_context() -> Context:
    """That which a window has made current in the calling thread."""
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
    """Whether the processor draws, for want of a GPU or its driver."""
    return bool(SOFTWARE.search(gl.info["GL_RENDERER"]))


def is_worth_computing_on(gl: Context) -> bool:
    return gl.version_code >= TO_COMPUTE and not is_software(gl)
