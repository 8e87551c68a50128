"""Point particles of unit mass and unit friction. The step then moves each by its new velocity."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import integrator
from flock3d.engine.values import Vector


@integrator
def newtonian(bird: Bird, force: Vector) -> Vector:
    """Semi-implicit Euler, which is symplectic: the energy of an oscillator does not drift."""
    return bird.velocity + force * bird.dt


@integrator
def overdamped(bird: Bird, force: Vector) -> Vector:
    """Euler's method, or with a force of `bird.normal() / np.sqrt(bird.dt)` that of Euler and Maruyama."""
    return force
