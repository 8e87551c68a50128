"""The engines by name, and the translation of their errors."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flock3d.core.errors import GpuUnavailable
from flock3d.core.extras import require
from flock3d.engine.errors import DeviceError

# Each is imported on first use, since numba is slow to import and moderngl may not be installed.
BACKENDS = {"numba": "llvm", "numpy": "numpy", "gpu": "glsl"}


def engine_named(name: str) -> Any:
    if name == "gpu":
        require("draw", "it", "moderngl", error=GpuUnavailable)
    return importlib.import_module(f"flock3d.engine.backends.{BACKENDS[name]}")


@contextmanager
def gpu_errors() -> Iterator[None]:
    """Wrap whatever may dispatch to the GPU or read from it."""
    try:
        yield
    except DeviceError as error:
        raise GpuUnavailable(str(error)) from error
