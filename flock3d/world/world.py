"""Everything in a scene that stands still."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, column, columns, length
from flock3d.scene.settings import Pole, Scene, Tree, WorldSettings
from flock3d.world import trees
from flock3d.world.branches import Branches
from flock3d.world.perches import Perches, perches_along, thinned
from flock3d.world.solids import Solids

POLE_RADIUS = 0.07  # m
POST_RADIUS = 0.13  # m


@dataclass(frozen=True, eq=False)
class World:
    low: Vectors  # (3, 1) m, the box's lowest corner
    high: Vectors  # (3, 1) m
    branches: Branches  # of every tree and pole
    posts: Branches  # hold the poles up; nobody sits on them
    twigs: Mask  # (M,) the branches that end a tree, and carry its leaves
    solids: Solids
    perches: Perches
    roosts: Vectors  # (3, R) m, the middle of each tree's or pole's perches
    roost_radii: Scalars  # (R,) m, out to its farthest perch
    roost_of_perch: Indices  # (P,) indices into the roosts

    @property
    def size(self) -> Vectors:
        return self.high - self.low

    @property
    def center(self) -> Vectors:
        center: Vectors = (self.low + self.high) / 2
        return center

    def past_walls(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are outside the box, or within the margin of a wall."""
        inset = np.minimum(margin, self.size / 4)
        low, high = (corner.reshape(3, *[1] * (points.ndim - 1)) for corner in (self.low + inset, self.high - inset))
        outside: Mask = np.logical_or.reduce((points < low) | (points > high))
        return outside

    def holds(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are inside the box and outside every solid, by at least the margin."""
        return ~self.past_walls(points, margin) & (self.solids.clearance(points) >= margin)

    def confined(self, points: Vectors) -> Vectors:
        """The nearest points of the box."""
        return np.clip(points, self.low, self.high)


def build_world(scene: Scene) -> World:
    """The world of a scene. Scenes that differ in nothing that stands still share one."""
    return _build(scene.world, scene.trees, scene.poles, scene.flock.model.size)


@lru_cache(maxsize=8)
def _build(box: WorldSettings, tree_list: tuple[Tree, ...], poles: tuple[Pole, ...], wingspan: float) -> World:
    stands = [_tree(tree, wingspan) for tree in tree_list] + [_pole(pole, wingspan) for pole in poles]
    branches = Branches.join(wood for wood, _ in stands)
    firsts = np.cumsum([0] + [len(wood) for wood, _ in stands])
    ends = [end for pole in poles for end in (pole.start, pole.end)]
    posts = Branches.from_table([(x, min(y, 0), z, x, y + 0.2, z, POST_RADIUS, POST_RADIUS) for x, y, z in ends])
    uprights = [(wood, 0) for wood, _ in stands[: len(tree_list)]] + [(posts, index) for index in range(len(posts))]
    twigs = [wood.radii == wood.radii[-1] if len(wood) > 1 else np.zeros(1, bool) for wood, _ in stands]
    # Rounded down, so that a bird against a wall is inside the box in double precision too.
    half = column(box.size) / 2
    half = np.where(half.astype(float) > np.reshape(box.size, (3, 1)) / 2, np.nextafter(half, 0), half)
    bare = World(
        low=half * column((-1, 0, -1)),
        high=half * column((1, 2, 1)),
        branches=branches,
        posts=posts,
        twigs=np.concatenate([np.zeros(0, bool), *twigs]),
        solids=Solids.from_table([(*wood.starts[i], wood.ends[i, 1], wood.radii[i]) for wood, i in uprights]),
        perches=Perches.join([]),
        roosts=columns([]),
        roost_radii=np.zeros(0, np.float32),
        roost_of_perch=np.zeros(0, int),
    )
    perches = Perches.join(
        replace(seats, branches=seats.branches + first) for (_, seats), first in zip(stands, firsts, strict=False)
    )
    perches = thinned(perches.take(bare.holds(perches.positions, 0.5 * wingspan)), wingspan, len(perches))
    _, roost_of_perch = np.unique(np.searchsorted(firsts, perches.branches, side="right"), return_inverse=True)
    groups = [perches.positions[:, roost_of_perch == roost] for roost in np.unique(roost_of_perch)]
    return replace(
        bare,
        perches=perches,
        roosts=columns([group.mean(axis=1) for group in groups]),
        roost_radii=np.array([length(group - group.mean(axis=1, keepdims=True)).max() for group in groups], np.float32),
        roost_of_perch=roost_of_perch,
    )


@lru_cache(maxsize=64)
def _tree(tree: Tree, wingspan: float) -> tuple[Branches, Perches]:
    """The simplest tree that seats as many birds as asked, or else the one that seats the most."""
    grown = []
    for generations in range(trees.FEWEST_GENERATIONS, trees.MOST_GENERATIONS + 1):
        branches = trees.grow(tree, generations)
        grown.append((branches, thinned(perches_along(branches, wingspan), wingspan, tree.perches)))
        if len(grown[-1][1]) == tree.perches:
            break
    return max(grown, key=lambda stand: len(stand[1]))


def _pole(pole: Pole, wingspan: float) -> tuple[Branches, Perches]:
    branches = Branches.from_table([(*pole.start, *pole.end, POLE_RADIUS, POLE_RADIUS)])
    perches = perches_along(branches, wingspan)
    from_middle = np.abs(np.arange(len(perches)) - (len(perches) - 1) / 2)
    return branches, perches.take(np.argsort(from_middle, kind="stable")[: pole.perches])
