"""The three rules, an integrator, and births and deaths, as a user would write them."""

from typing import Any

import numpy as np

from flock3d import behavior, integrator


@behavior(replaces="separation", priority=55)
def own_separation(bird: Any, weight: float = 1.0, radius: float = 2.5) -> Any:
    near = bird.neighbors(radius=radius)
    return -5 * weight * near.sum(near.offset / np.maximum(near.distance, 1e-4) ** 2)


@behavior(replaces="alignment", priority=40)
def own_alignment(bird: Any, weight: float = 1.0, radius: float = 6.0) -> Any:
    near = bird.neighbors(radius=radius)
    return 2.5 * weight * near.mean(near.velocity - bird.velocity)


@behavior(replaces="cohesion", priority=38)
def own_cohesion(bird: Any, weight: float = 1.0, radius: float = 9.0) -> Any:
    near = bird.neighbors(radius=radius)
    return 1.6 * weight * near.mean(near.offset)


@integrator
def own_newtonian(bird: Any, force: Any) -> Any:
    return bird.velocity + force * bird.dt


@behavior
def turnover(bird: Any, share: float = 0.01) -> None:
    bird.spawn(bird.random() < share)
    bird.remove(bird.random() < share)
