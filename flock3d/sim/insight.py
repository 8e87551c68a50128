"""Why one bird did what it did: numbers noted down as the step computed them."""

from dataclasses import dataclass, field

from flock3d.geometry.vectors import Indices, Vectors


@dataclass(frozen=True, eq=False)
class Claim:
    """One behaviour's call on the acceleration."""

    name: str
    asked: Vectors  # (3,) m/s²
    granted: Vectors  # (3,) m/s²


@dataclass(eq=False)
class Insight:
    id: int  # of the bird or predator
    budget: float = 0.0  # m/s²
    claims: list[Claim] = field(default_factory=list)  # in priority order
    radii: dict[str, float] = field(default_factory=dict)  # m, of the rules that have one
    heeded: dict[str, Indices] = field(default_factory=dict)  # the ids of the neighbours that each rule heeded
