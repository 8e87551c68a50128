"""Building and calling grid.c."""

import ctypes
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from flock3d.geometry.vectors import Rows


@cache
def compiled() -> ctypes.CDLL | None:
    """The library, or None if it cannot be built. It needs gcc with OpenMP, and AVX."""
    os.environ["OMP_WAIT_POLICY"] = "passive"  # a spinning thread would slow whatever is timed next
    source = str(Path(__file__).with_name("grid.c"))
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(
                ["gcc", "-O3", "-march=native", "-ffast-math", "-fopenmp", "-fPIC", "-c", source],
                cwd=folder,
                check=True,
            )
            subprocess.run(["gcc", "-shared", "-fopenmp", "grid.o", "-o", "grid.so", "-lm"], cwd=folder, check=True)
        except (OSError, subprocess.CalledProcessError):
            return None
        return ctypes.CDLL(str(Path(folder) / "grid.so"))


def within_radius(positions: Rows, velocities: Rows, radius: float) -> Rows:
    library = compiled()
    assert library
    moved, turned = np.empty((2, *positions.shape), np.float32)
    p, v, p_out, v_out = (ctypes.c_void_p(array.ctypes.data) for array in (positions, velocities, moved, turned))
    if library.boids_step(len(positions), p, v, ctypes.c_float(radius), ctypes.c_float(1 / 60), p_out, v_out, None):
        raise MemoryError
    result: Rows = moved
    return result
