"""Getting the compile out of the way before the first step."""

from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.simulation import Simulation


def warm_up(engine: str) -> None:
    """Load or compile every kernel, by flying a tiny flock."""
    Simulation(with_changes(Scene(), {"engine": engine, "flock.count": 3, "perception.neighbors": "nearest"})).step()
