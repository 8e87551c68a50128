"""flock3d: birds that flock, flee and perch. These names are the public API; the modules behind them are not."""

from typing import TYPE_CHECKING, NoReturn

from flock3d.analysis.measures.evaluation import measure
from flock3d.analysis.measures.observables import observable
from flock3d.analysis.measures.table import Metrics
from flock3d.api.experiments import calibrate, plot_sweep, sweep
from flock3d.api.frame import Frame
from flock3d.api.pictures import page, render
from flock3d.api.simulation import Simulation
from flock3d.api.tracks import Tracks, load_tracks
from flock3d.behaviors.arguments import setting
from flock3d.behaviors.columns import State
from flock3d.behaviors.integrator import Motion
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior, integrator
from flock3d.core.errors import Flock3DError, did_you_mean
from flock3d.core.release import VERSION
from flock3d.engine.values import vec
from flock3d.scene.files.storage import load_scene
from flock3d.scene.settings import Scene

__version__ = VERSION

__all__ = [
    "Flock3DError",
    "Frame",
    "Kin",
    "Metrics",
    "Motion",
    "Scene",
    "Simulation",
    "State",
    "Tracks",
    "behavior",
    "calibrate",
    "integrator",
    "load_scene",
    "load_tracks",
    "measure",
    "observable",
    "page",
    "plot_sweep",
    "render",
    "setting",
    "sweep",
    "vec",
]


def __dir__() -> list[str]:
    """Keep the subpackages out of tab completion."""
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> NoReturn:
        suggestion = did_you_mean(name, __all__)
        message = f"flock3d has no '{name}'" + (f"; {suggestion}" if suggestion else "")
        # `from flock3d import behaviour` would replace an AttributeError with its own, and so lose the suggestion.
        raise (ImportError if name.replace("our", "or") in __all__ else AttributeError)(message)
