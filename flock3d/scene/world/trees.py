"""Growing a tree: each branch is its parent, rotated and scaled."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import HORIZONTAL, UP, Scalars, Vectors, cross, left_of, normalize, rotate_toward
from flock3d.scene.settings.place import Tree
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.solids import Solids

FEWEST_GENERATIONS = 5
MOST_GENERATIONS = 8
BOUGH_GENERATIONS = 3  # after the trunk; birds steer round these, and brush through the thinner ones
FORKS = (4, 3, 3, 2, 2, 2, 2, 2)  # children of each branch, by generation
TRUNK_RADIUS = 0.115  # of the trunk's length
LENGTH_SCALE = 0.76
RADIUS_SCALE = 0.66
TAPER = 0.72


class Stock(NamedTuple):
    """A tree's boughs as they are at the origin and at the usual height. So moving it bakes no new field."""

    boughs: Solids
    placement: NDArray[Any]  # (3, 4), from there to where it stands


@lru_cache(maxsize=200)
def grow(tree: Tree, generations: int) -> Branches:
    """The tree's branches, oldest first; the first is the trunk."""
    table = _shape(tree.seed, generations)
    table = table * (tree.height / table[:, 4].max())
    table[:, :6] += np.tile(tree.position, 2)
    return Branches.from_table(table)


@lru_cache(maxsize=200)
def _shape(seed: int, generations: int) -> NDArray[Any]:
    """Rows for `Branches.from_table`, with a trunk 1 long at the origin."""
    random = np.random.default_rng(seed)
    starts, directions, lengths, radius = np.zeros((3, 1)), UP.astype(float), np.ones(1), TRUNK_RADIUS
    layers = []
    for generation in range(generations + 1):
        ends = starts + directions * lengths
        layers.append(np.vstack([starts, ends, np.full((2, len(lengths)), [[radius], [radius * TAPER]])]))
        if generation < generations:
            forks = FORKS[generation]
            directions, scales = _fork(directions, forks, generation, random)
            starts, lengths, radius = ends.repeat(forks, axis=1), lengths.repeat(forks) * scales, radius * RADIUS_SCALE
    return np.hstack(layers).T


def stock_of(tree: Tree, branches: Branches) -> Stock:
    generations = int(np.searchsorted(np.cumprod(FORKS).cumsum(), len(branches) - 1)) + 1
    usual = Tree(seed=tree.seed)
    placement = np.column_stack([np.eye(3) * (tree.height / usual.height), tree.position])
    return Stock(boughs_of(grow(usual, generations)), placement)


@lru_cache(maxsize=200)  # so that a tree keeps its baked field
def boughs_of(branches: Branches) -> Solids:
    """The trunk and the thick branches."""
    return Solids.of(branches, np.arange(len(branches)) < 1 + np.cumprod(FORKS[:BOUGH_GENERATIONS]).sum())


def _fork(parents: Vectors, forks: int, generation: int, random: np.random.Generator) -> tuple[Vectors, Scalars]:
    """The children's directions, and their lengths as shares of their parents'."""
    count = parents.shape[1] * forks
    rank = np.arange(count) % forks
    # With three children or more, the first carries on nearly straight, which fills the middle of the crown.
    leads = (rank == 0) & (forks > 2)
    around = random.uniform(0, 2 * np.pi, count // forks).repeat(forks) + random.normal(0, 0.25, count)
    around += 2 * np.pi * rank / max(forks - 1, 2)
    tilt = np.radians(np.where(leads, random.uniform(5, 18, count), random.uniform(36, 56, count)))
    parents = parents.repeat(forks, axis=1)
    side = left_of(parents)
    directions = rotate_toward(parents, rotate_toward(side, cross(parents, side), around), tilt)
    # Younger wood spreads outward, so much of it is level enough to sit on, and none of it hangs far down.
    directions = directions + 0.07 * generation * directions * HORIZONTAL
    directions[1] = np.where(directions[1] < 0, 0.4 * directions[1], directions[1])
    return normalize(directions), LENGTH_SCALE * random.uniform(0.85, 1.15, count) * np.where(leads, 1.08, 1)
