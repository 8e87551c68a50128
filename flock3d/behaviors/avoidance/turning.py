"""Planning a turn: sample directions round the course, take the cheapest, and choose how hard to turn.

A turn's *load* is the curvature that it needs, as a share of the most that the bird can fly.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import normalize, smoothstep, where

MIN_LOAD = 0.22  # below which a turn can still wait


class Turn(NamedTuple):
    cost: Scalar
    curvature: Scalar  # 1/m
    direction: Vector  # unit, across the course


def course_of(bird: Bird) -> Vector:
    """The direction of motion, which near a perch differs from the heading."""
    return normalize(bird.velocity, bird.heading)


def best_turn(bird: Bird, samples: int, evaluate: Callable[[float, float], Turn]) -> Turn:
    """`evaluate` is given the cosine and sine of angles evenly round the course. A flat world has only two."""
    count = 2 if bird.box.flat else samples
    angles = [2 * math.pi * index / count for index in range(count)]
    return Turn(*cheapest(evaluate(math.cos(angle), math.sin(angle)) for angle in angles))


def cheapest(options: Iterable[tuple[Scalar | Vector, ...]]) -> tuple[Scalar | Vector, ...]:
    """The first of the tuples whose first item is least."""
    best, *others = options
    for option in others:
        is_better = option[0] < best[0]
        best = tuple(where(is_better, new, old) for new, old in zip(option, best, strict=True))
    return best


def is_near_wall(bird: Bird, point: Vector) -> Mask:
    if bird.box.boundary != "walls":
        return False
    margin = np.minimum(bird.limits.wingspan, bird.box.size / 4)
    return np.any((point < bird.box.low + margin) | (point > bird.box.high - margin))


def urgency(load: Scalar) -> Scalar:
    """The share of the budget to spend. It soon exceeds the load, so the turn eases off well before the last chance."""
    return smoothstep(MIN_LOAD, 0.75, load)


def with_braking(bird: Bird, direction: Vector, forward: Vector, load: Scalar) -> Vector:
    """Slowing down tightens a turn that barely fits."""
    can_slow = bird.speed > 1.01 * bird.limits.min_speed
    return direction - 0.5 * smoothstep(0.7, 1.2, load) * can_slow * forward
