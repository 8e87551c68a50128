"""Procedural trees: each branch is its parent, rotated and scaled."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import cross, left_of, normalize, rotate_toward
from flock3d.geometry.vectors import HORIZONTAL, UP, Scalars, Vectors
from flock3d.scene.settings.place import Tree
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.solids import Solids

MIN_GENERATIONS = 5  # after the trunk
MAX_GENERATIONS = 8
BOUGH_GENERATIONS = 3  # birds steer round these, and fly through the thinner ones
FORKS = (4, 3, 3, 2, 2, 2, 2, 2)  # the children of each branch, by generation
BRANCH_COUNTS = np.cumsum(np.cumprod((1, *FORKS)))  # of a whole tree, by its number of generations
TRUNK_RADIUS = 0.115  # of the trunk's length
LENGTH_SCALE = 0.76  # of a child, relative to its parent
RADIUS_SCALE = 0.66
TAPER = 0.72  # a branch's end radius over its start radius


@dataclass(frozen=True, eq=False)
class TreeInstance:
    """A tree's boughs as a transformed prototype, so that moving or resizing it bakes no new distance field."""

    prototype: Solids  # the boughs of a tree of the same seed, at the origin and of the default height
    placement: NDArray[Any]  # (3, 4), from the prototype to the world


@lru_cache(maxsize=200)
def grow(tree: Tree, generations: int) -> Branches:
    """The tree's branches, by generation; the first is the trunk."""
    table = _unit_tree(tree.seed, generations)
    table = table * (tree.height / table[:, 4].max())  # the y of the highest end
    table[:, :6] += np.tile(tree.position, 2)
    return Branches.from_table(table)


def tree_instance(tree: Tree, branches: Branches) -> TreeInstance:
    """`branches` are those that `tree` has grown."""
    generations = int(np.searchsorted(BRANCH_COUNTS, len(branches)))
    default = Tree(seed=tree.seed)
    transform = np.column_stack([np.eye(3) * (tree.height / default.height), tree.position])
    return TreeInstance(boughs_of(grow(default, generations)), transform)


@lru_cache(maxsize=200)  # a distance field is cached by the identity of its boughs
def boughs_of(branches: Branches) -> Solids:
    """The trunk and the thick branches."""
    return Solids.from_branches(branches, np.arange(len(branches)) < BRANCH_COUNTS[BOUGH_GENERATIONS])


@lru_cache(maxsize=200)
def _unit_tree(seed: int, generations: int) -> NDArray[Any]:
    """Rows for `Branches.from_table`, with a trunk of length 1 at the origin."""
    rng = np.random.default_rng(seed)
    starts = np.zeros((3, 1))
    directions = UP.astype(float)
    lengths = np.ones(1)
    radius = TRUNK_RADIUS
    layers = []
    for generation in range(generations + 1):
        ends = starts + directions * lengths
        layers.append(np.vstack([starts, ends, np.full((2, len(lengths)), [[radius], [radius * TAPER]])]))
        if generation < generations:
            forks = FORKS[generation]
            directions, scales = _fork(directions, forks, generation, rng)
            starts = ends.repeat(forks, axis=1)
            lengths = lengths.repeat(forks) * scales
            radius *= RADIUS_SCALE
    return np.hstack(layers).T


def _fork(parents: Vectors, forks: int, generation: int, rng: np.random.Generator) -> tuple[Vectors, Scalars]:
    """The children's directions, and their lengths relative to their parents'."""
    count = parents.shape[1] * forks
    rank = np.arange(count) % forks
    # With three children or more, the first carries on nearly straight, which fills the middle of the crown.
    is_leader = (rank == 0) & (forks > 2)
    azimuths = rng.uniform(0, 2 * np.pi, count // forks).repeat(forks) + rng.normal(0, 0.25, count)
    azimuths += 2 * np.pi * rank / max(forks - 1, 2)
    tilts = np.radians(np.where(is_leader, rng.uniform(5, 18, count), rng.uniform(36, 56, count)))
    parents = parents.repeat(forks, axis=1)
    left = left_of(parents)
    directions = rotate_toward(parents, rotate_toward(left, cross(parents, left), azimuths), tilts)
    # Younger wood spreads outward, so that much of it is level enough to sit on, and none of it hangs far down.
    directions = directions + 0.07 * generation * directions * HORIZONTAL
    directions[1] = np.where(directions[1] < 0, 0.4 * directions[1], directions[1])
    scales = LENGTH_SCALE * rng.uniform(0.85, 1.15, count) * np.where(is_leader, 1.08, 1)
    return normalize(directions), scales
