"""Creating an OpenGL context, and finding out what it can do."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from ctypes.util import find_library
from typing import Any

import moderngl

from flock3d.engine.errors import ContextError

Context = moderngl.Context

DRAW_VERSION = 330  # OpenGL 3.3
COMPUTE_VERSION = 430  # OpenGL 4.3, which has compute shaders
SOFTWARE_RENDERERS = re.compile(
    r"llvmpipe|softpipe|swrast|\bSWR\b|SwiftShader|Software|Basic Render|GDI Generic", re.IGNORECASE
)


def candidate_versions() -> tuple[int, ...]:
    """The versions to try, in order. NVIDIA's driver gives no more than is asked for; macOS has no compute shaders."""
    return (DRAW_VERSION,) if sys.platform == "darwin" else (COMPUTE_VERSION, DRAW_VERSION)


def new_context() -> Context:
    """Create a context that needs no screen, and make it current in this thread."""
    failures: list[str] = []
    for options in _backends():
        for version in candidate_versions():
            try:
                return moderngl.create_context(require=version, standalone=True, **options)
            except Exception as error:  # moderngl raises nothing more specific
                failure = str(error)
        failures.append(failure)
    raise ContextError("; ".join(dict.fromkeys(failures)))


def current_context() -> Context:
    """The context that a window has made current in the calling thread."""
    moderngl.init_context()
    return moderngl.get_context()


def _backends() -> Iterator[dict[str, Any]]:
    """moderngl's options for each EGL device, and then for the platform's own backend."""
    if sys.platform == "linux":
        # The first is tried even where there is no EGL, so that its error says so.
        yield {"backend": "egl", "device_index": 0}
        for index in range(1, egl_device_count()):  # a server also lists the devices that this user may not open
            yield {"backend": "egl", "device_index": index}
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield {}


def egl_device_count() -> int:
    """0 if there is no EGL, or it cannot list its devices. moderngl has no way to ask."""
    library = os.environ.get("GLCONTEXT_LINUX_LIBEGL") or find_library("EGL") or "libEGL.so.1"  # as moderngl finds it
    try:
        get_proc_address = ctypes.CDLL(library).eglGetProcAddress
    except (OSError, AttributeError):
        return 0
    get_proc_address.restype = ctypes.c_void_p
    address = get_proc_address(b"eglQueryDevicesEXT")
    if not address:
        return 0
    query_devices = ctypes.CFUNCTYPE(ctypes.c_uint, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(address)
    count = ctypes.c_int(0)
    query_devices(0, None, ctypes.byref(count))
    return count.value


def is_software(gl: Context) -> bool:
    """Whether the CPU does the rendering, because there is no GPU or no driver for it."""
    return bool(SOFTWARE_RENDERERS.search(gl.info["GL_RENDERER"]))


def has_hardware_compute(gl: Context) -> bool:
    return gl.version_code >= COMPUTE_VERSION and not is_software(gl)
