"""The engines by name, and the translation of their errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from flock3d.core.errors import Flock3DError, GpuUnavailable
from flock3d.core.extras import require
from flock3d.engine.backends import Backend, load_backend
from flock3d.engine.errors import DeviceError, VariableError
from flock3d.engine.protocol import Engine

COMPILED_ENGINE = "numba"
BACKENDS: dict[str, Backend] = {COMPILED_ENGINE: "llvm", "numpy": "numpy", "gpu": "glsl"}


def engine_named(name: str) -> Engine:
    if name == "gpu":
        require("draw", "it", "moderngl", error=GpuUnavailable)
    return load_backend(BACKENDS[name])


@contextmanager
def engine_errors() -> Iterator[None]:
    """Wrap whatever may run a kernel, or read from the GPU."""
    try:
        yield
    except DeviceError as error:
        raise GpuUnavailable(str(error)) from error
    except VariableError as error:
        raise Flock3DError(str(error)) from error
