"""flock3d: birds that flock, flee and perch. These names are the public API; the modules behind them are not."""

from flock3d.analysis.metrics import Metrics, measure
from flock3d.behaviors.bird import State
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import vec
from flock3d.errors import Flock3DError
from flock3d.scene.settings import Scene
from flock3d.scene.storage import load_scene
from flock3d.sim.frame import Frame
from flock3d.sim.simulation import Simulation

__all__ = [
    "Flock3DError",
    "Frame",
    "Metrics",
    "Scene",
    "Simulation",
    "State",
    "behavior",
    "load_scene",
    "measure",
    "vec",
]
