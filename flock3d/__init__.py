"""flock3d: birds that flock, flee and perch. These names are the public API; the modules behind them are not."""

import importlib
from typing import TYPE_CHECKING, Any

from flock3d.analysis.metrics import Metrics, measure
from flock3d.api.simulation import Frame, Simulation
from flock3d.behaviors.columns import State
from flock3d.behaviors.registry import behavior
from flock3d.core.errors import Flock3DError
from flock3d.core.release import VERSION
from flock3d.engine.values.value import vec
from flock3d.scene.files.storage import load_scene
from flock3d.scene.settings import Scene

if TYPE_CHECKING:
    from flock3d.analysis.sweeps.threaded import sweep
    from flock3d.api.pictures import render
    from flock3d.api.tracks import Tracks, load_tracks

__version__ = VERSION

# These bring pandas or OpenGL with them, so they are imported on first use.
_LATER = {"Tracks": "api.tracks", "load_tracks": "api.tracks", "render": "api.pictures"}
_LATER["sweep"] = "analysis.sweeps.threaded"

__all__ = [
    "Flock3DError",
    "Frame",
    "Metrics",
    "Scene",
    "Simulation",
    "State",
    "Tracks",
    "behavior",
    "load_scene",
    "load_tracks",
    "measure",
    "render",
    "sweep",
    "vec",
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'flock3d' has no attribute {name!r}")
    return getattr(importlib.import_module(f"flock3d.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
