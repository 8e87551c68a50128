"""Why one bird turned as it did in a step, for the inspector."""

from dataclasses import dataclass

import numpy as np

from flock3d.geometry.vectors import Indices, Vectors

STRONGEST = 3


@dataclass(frozen=True, eq=False)
class Contribution:
    """One behaviour's part of the acceleration."""

    name: str
    asked: Vectors  # (3,) m/s²
    granted: Vectors  # (3,) m/s²
    purpose: str  # such as "to avoid 3 close neighbours"


@dataclass(frozen=True, eq=False)
class SteeringReport:
    id: int
    budget: float  # m/s², infinite for a particle
    contributions: list[Contribution]  # in priority order
    radii: dict[str, float]  # m, of each neighbour search that has one
    neighbors: dict[str, Indices]  # the ids that each search found

    @property
    def total(self) -> Vectors:
        """(3,) m/s², all that was granted."""
        return sum((each.granted for each in self.contributions), np.zeros(3))

    @property
    def reference(self) -> float:
        """m/s², what a push is small or large beside: the budget, or else the largest push."""
        if self.budget < np.inf:
            return self.budget
        return max((float(np.linalg.norm(each.granted)) for each in self.contributions), default=0) or 1.0

    @property
    def strongest(self) -> list[Contribution]:
        """The few that were granted most, the strongest first."""
        granted = [each for each in self.contributions if each.granted.any()]
        return sorted(granted, key=lambda each: -np.linalg.norm(each.granted))[:STRONGEST]
