"""Why one bird turned as it did in a step, for the inspector."""

from dataclasses import dataclass

from flock3d.geometry.vectors import Indices, Vectors


@dataclass(frozen=True, eq=False)
class Contribution:
    """One behaviour's part of the acceleration."""

    name: str
    asked: Vectors  # (3,) m/s²
    granted: Vectors  # (3,) m/s²


@dataclass(frozen=True, eq=False)
class SteeringReport:
    id: int
    budget: float  # m/s²
    contributions: list[Contribution]  # in priority order
    radii: dict[str, float]  # m, of each neighbour search that has one
    neighbors: dict[str, Indices]  # the ids that each search found
