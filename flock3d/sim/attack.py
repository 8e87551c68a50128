"""The record of a hunter's strike."""

from typing import NamedTuple


class Attack(NamedTuple):
    t: float  # s, at the end of the step
    hunter: int
    hunter_species: str
    victim: int
    victim_species: str
    caught: bool
    x: float  # m, where the victim was
    y: float
    z: float
