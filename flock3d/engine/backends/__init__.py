"""The engines: one package for each way of running formulas."""

from typing import Literal

from flock3d.engine.protocol import Engine

Backend = Literal["llvm", "numpy", "glsl"]


def load_backend(name: Backend) -> Engine:
    """Import a backend on first use, since LLVM takes time to load and moderngl may not be installed."""
    match name:
        case "llvm":
            from flock3d.engine.backends import llvm

            return llvm
        case "numpy":
            from flock3d.engine.backends import numpy

            return numpy
        case "glsl":
            from flock3d.engine.backends import glsl

            return glsl
