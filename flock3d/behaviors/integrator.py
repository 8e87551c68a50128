"""`Integrator`: a function that turns the force on a bird into its motion, with its settings and state."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flock3d.behaviors.arguments import settings_from
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.rule import Function, Rule, checked_state, source_of
from flock3d.engine.values import Scalar, Vector


class SteeredBird(Bird):
    """A bird after this step's behaviours have run."""

    def steered(self, name: str) -> Scalar | Vector:
        """A column as those behaviours left it. The attribute of that name still has the last step's value."""
        return self._batch.new(name)


class Motion(NamedTuple):
    """A bird's motion at the end of a step. The step then moves it by `velocity * dt`."""

    velocity: Vector  # m/s
    heading: Vector = None  # unit; by default along the velocity, and unchanged at rest
    up: Vector = None  # unit, at right angles to the heading; by default the wings are level
    effort: Scalar = 0.5  # from 0 to 1, which the wings ease toward


@dataclass(frozen=True, eq=False)
class Integrator(Rule):
    noun = "integrator"
    table = "integrators"
    leading = ("the bird", "the force")

    particle: bool  # it has no budget and no limits, and walls reflect it


def define_integrator(
    function: Function, *, state: Mapping[str, Any] | None = None, particle: bool = True
) -> Integrator:
    """Build an integrator without registering it. The options are those of `@integrator`."""
    owner = f"the integrator {function.__name__}"
    return Integrator(
        function=function,
        settings=settings_from(owner, function, Integrator.leading),
        state=checked_state(owner, state),
        source=source_of(function),
        particle=bool(particle),
    )
