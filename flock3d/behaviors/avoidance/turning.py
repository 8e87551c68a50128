"""What the behaviours that plan a turn share: a fan of ways to turn, the best of them, and how hard to take it."""

import math
from collections.abc import Iterable

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.engine.values.value import Mask, Scalar, Vector
from flock3d.engine.vectors import smoothstep, where

GENTLEST = 0.22  # the load at which a turn begins


def fan(bird: Bird, count: int) -> list[tuple[float, float]]:
    """The cosines and sines of angles evenly round the heading. A flat world has only two."""
    count = 2 if bird.box.flat else count
    return [(math.cos(2 * math.pi * way / count), math.sin(2 * math.pi * way / count)) for way in range(count)]


def cheapest(options: Iterable[tuple[Scalar | Vector, ...]]) -> tuple[Scalar | Vector, ...]:
    """Of tuples that each begin with a cost, the first whose cost is least."""
    best, *others = options
    for option in others:
        is_better = option[0] < best[0]
        best = tuple(where(is_better, new, old) for new, old in zip(option, best, strict=True))
    return best


def is_at_a_wall(bird: Bird, place: Vector) -> Mask:
    if bird.box.boundary != "walls":
        return False
    inset = np.minimum(bird.limits.wingspan, bird.box.size / 4)
    return np.any((place < bird.box.low + inset) | (place > bird.box.high - inset))


def urgency(load: Scalar) -> Scalar:
    """The share of the budget to spend on a turn that needs this share of the tightest one.

    It overtakes the load early, so the turn eases off long before it is the last chance.
    """
    return smoothstep(GENTLEST, 0.75, load)


def with_braking(bird: Bird, way: Vector, forward: Vector, load: Scalar) -> Vector:
    """A turn that barely fits is made tighter by slowing down."""
    can_slow = bird.speed > 1.01 * bird.limits.min_speed
    return way - 0.5 * smoothstep(0.7, 1.2, load) * can_slow * forward
