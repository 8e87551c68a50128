"""`@integrator`, and the integrators that a species can fly by."""

from collections.abc import Callable
from typing import NamedTuple

from flock3d.behaviors.bird import Bird
from flock3d.engine.values import Scalar, Vector


class SteeredBird(Bird):
    """A bird after this step's behaviours have run."""

    def steered(self, name: str) -> Scalar | Vector:
        """A column as those behaviours left it. The attribute of that name still has the last step's value."""
        return self._batch.new(name)


class Motion(NamedTuple):
    """A bird's motion at the end of a step. The step then moves it by `velocity * dt`."""

    velocity: Vector  # m/s
    heading: Vector  # unit
    up: Vector  # unit
    effort: Scalar  # from 0 to 1, which the wings ease toward


Integrator = Callable[[SteeredBird, Vector], Motion]  # of a bird and its granted acceleration, m/s²

INTEGRATORS: dict[str, Integrator] = {}


def integrator(function: Integrator) -> Integrator:
    INTEGRATORS[function.__name__] = function
    return function
