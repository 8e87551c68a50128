"""The environment variables that the engine reads. None of them can change a result."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from flock3d.engine.errors import VariableError

MAX_THREADS = 1024


def thread_count() -> int:
    """`FLOCK3D_THREADS`, or else the number of cores that this process may run on."""
    chosen = os.environ.get("FLOCK3D_THREADS", "").strip()
    if not chosen:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not (chosen.isdecimal() and 1 <= float(chosen) <= MAX_THREADS):
        raise VariableError(f"FLOCK3D_THREADS is '{chosen}'; it must be a whole number from 1 to {MAX_THREADS:,}")
    return int(chosen)


def uses_generic_cpu() -> bool:
    """Whether `FLOCK3D_CPU` asks for code that any processor of this architecture can run."""
    chosen = os.environ.get("FLOCK3D_CPU", "").strip()
    if chosen.lower() not in ("", "generic"):
        raise VariableError(f"FLOCK3D_CPU is '{chosen}'; it must be 'generic', or not set")
    return bool(chosen)


def cache_folder() -> Path:
    chosen = os.environ.get("FLOCK3D_CACHE_DIR")
    return Path(chosen).expanduser() if chosen else user_cache_path("flock3d", appauthor=False)
