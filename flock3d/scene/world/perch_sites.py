"""Perch sites: a tree, a pole or a prop with the perches that it has on its own. Each is cached by its settings."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from flock3d.engine.vectors import length
from flock3d.geometry.vectors import UP, column
from flock3d.scene.settings.place import Pole, Tree
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Extent
from flock3d.scene.world.mesh_perches import perches_on
from flock3d.scene.world.perches import Perches, perches_along, thin_perches
from flock3d.scene.world.props import Prop
from flock3d.scene.world.trees import MAX_GENERATIONS, MIN_GENERATIONS, boughs_of, grow

BODY_CLEARANCE = 0.1  # wingspans from the centre of a sitting bird to a bough or a prop
POLE_RADIUS = 0.07  # m


@dataclass(frozen=True, eq=False)
class PerchSite:
    supports: Branches
    perches: Perches  # the best first, and a wingspan apart; their `branches` index `supports`
    wanted: int  # any beyond so many are spares
    prop: Prop | None = None

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(self.perches.positions)


@lru_cache(maxsize=64)
def tree_site(tree: Tree, wingspan: float) -> PerchSite:
    generations, perches = _tree_at_origin(tree.model_copy(update={"position": (0, 0, 0)}), wingspan)
    perches = replace(perches, positions=perches.positions + column(tree.position))
    return PerchSite(grow(tree, generations), perches, len(perches))


@lru_cache(maxsize=64)
def pole_site(pole: Pole, wingspan: float) -> PerchSite:
    """Birds fill a pole from its middle."""
    branches = Branches.from_table([(*pole.start, *pole.end, POLE_RADIUS, POLE_RADIUS)])
    perches = perches_along(branches, wingspan)
    from_middle = np.abs(np.arange(len(perches)) - (len(perches) - 1) / 2)
    perches = perches.take(np.argsort(from_middle, kind="stable")[: pole.perches])
    return PerchSite(branches, perches, len(perches))


@lru_cache(maxsize=64)
def prop_site(prop: Prop, wingspan: float) -> PerchSite:
    """Each perch's support is a branch of no length or radius."""
    perches = perches_on(prop, wingspan)
    points = perches.positions.T
    no_radii = np.zeros(len(perches), np.float32)
    supports = Branches(points, points, no_radii, no_radii)
    return PerchSite(supports, replace(perches, branches=np.arange(len(perches))), prop.settings.perches, prop)


@lru_cache(maxsize=64)
def _tree_at_origin(tree: Tree, wingspan: float) -> tuple[int, Perches]:
    """Its generations and its perches. Birds fill the outside of the crown first, unless that seats fewer of them."""
    generations = _generations_needed(tree, wingspan)
    branches = grow(tree, generations)
    candidates = perches_along(branches, wingspan)
    candidates = candidates.take(boughs_of(branches).clearance(candidates.positions) >= BODY_CLEARANCE * wingspan)
    from_crown_base = length(candidates.positions - column(branches.ends[0]) - 0.1 * tree.height * UP)
    outermost_first = candidates.take(np.argsort(-from_crown_base, kind="stable"))
    options = [thin_perches(order, wingspan, tree.perches) for order in (outermost_first, candidates)]
    return generations, max(options, key=len)


def _generations_needed(tree: Tree, wingspan: float) -> int:
    """The fewest that seat as many birds as asked, or else those that seat the most."""
    by_capacity: dict[int, int] = {}
    for generations in range(MIN_GENERATIONS, MAX_GENERATIONS + 1):
        capacity = len(thin_perches(perches_along(grow(tree, generations), wingspan), wingspan, tree.perches))
        by_capacity.setdefault(capacity, generations)
        if capacity == tree.perches:
            break
    return by_capacity[max(by_capacity)]
