"""The world: everything in a scene but its birds, as one immutable value. What moves in it is a function of time."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import numpy as np

from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.scene.settings.species import FLOCK, Species
from flock3d.scene.world.animated_props import AnimatedProp
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Collider, Colliders
from flock3d.scene.world.curve_files import Polyline
from flock3d.scene.world.curves import SampledCurve, sample_curve
from flock3d.scene.world.followed_nodes import FollowedNode
from flock3d.scene.world.guidance_assets import GuidanceAssets
from flock3d.scene.world.page import Page
from flock3d.scene.world.perches import STANDING_HEIGHT, Perches
from flock3d.scene.world.props import MeshAsset, Prop
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import TreeInstance, boughs_of


@dataclass(frozen=True, eq=False)
class World:
    box: Box
    branches: Branches  # of every tree and pole
    posts: Branches  # they hold the poles up, and have no perches
    trees: tuple[Branches, ...]
    tree_instances: tuple[TreeInstance, ...]  # one for each tree
    obstacles: Solids
    solids: Solids  # the obstacles, trunks and posts, and in a wrapped world their images just beyond the seams
    props: tuple[Prop, ...]  # the scene's meshes, or their parts that stand still
    animated_props: tuple[AnimatedProp, ...]  # their parts that move
    mesh_assets: Mapping[str, MeshAsset]  # their whole files, by path
    followed: Mapping[str, FollowedNode]  # by the value of a `follow`
    page: Page | None  # with a page, perch n is the home of letter n, and there are no other perches
    perches: Perches
    perch_supports: Branches  # what `perches.branches` indexes: the branches, then a point for each perch on a prop
    site_centers: Vectors  # (3, R) m, the centroid of each perch site: a tree, a pole or a prop
    site_radii: Scalars  # (R,) m, from there to the farthest of those perches
    site_of_perch: Indices  # (P,) indices into the sites
    wingspan: float  # m, of the birds that the perches are laid out for
    unreachable_perches: int = 0  # left out of `perches` because they are in an obstacle or outside the box
    guidance_assets: GuidanceAssets = field(default_factory=dict)
    inputs: Hashable = None  # everything that it was built from, but for the guidance assets

    def curve_of(self, species: Species) -> SampledCurve | None:
        polyline = cast(Polyline | None, self.guidance_assets.get(("curve", species.curve.file)))
        return sample_curve(species.curve, polyline, self.box)

    def formation_slots(self, species: Species) -> Table | None:
        """The spots of the species' formation, if it has one."""
        key = species.formation.figure
        return cast(Table, self.guidance_assets[key]) if key else None

    @property
    def homes(self) -> dict[str, Perches]:
        """The perches of each species whose birds have one of their own. They fix the species' count."""
        return {FLOCK: self.perches} if self.page else {}

    @property
    def boughs(self) -> list[Solids]:
        return [boughs_of(tree) for tree in self.trees]

    @property
    def visible_props(self) -> list[Prop]:
        return [prop for prop in self.props if prop.settings.is_visible]

    @property
    def visible_animated_props(self) -> list[AnimatedProp]:
        return [prop for prop in self.animated_props if prop.settings.is_visible]

    @cached_property
    def avoided_props(self) -> tuple[Prop, ...]:
        return tuple(prop for prop in self.props if prop.settings.avoid)

    @cached_property
    def avoided_animated_props(self) -> tuple[AnimatedProp, ...]:
        return tuple(prop for prop in self.animated_props if prop.settings.avoid)

    @cached_property
    def threats(self) -> tuple[Prop | AnimatedProp, ...]:
        """What may startle a bird. Any moving solid does, if it is about to hit it."""
        still = (prop for prop in self.props if prop.settings.startle)
        return (*still, *(prop for prop in self.animated_props if prop.concerns_birds))

    def frozen(self, time: float) -> "World":
        """The world in which the moving solids stand where they are at a time, s."""
        solids = tuple(prop.frozen(time, self.box) for prop in self.avoided_animated_props)
        return replace(self, props=self.props + solids, animated_props=()) if solids else self

    @cached_property
    def hard_colliders(self) -> Colliders:
        """What stands still, and no bird is ever inside.

        Boughs are left out: a take of the first release may start a bird in one.
        """
        solids: list[Collider] = [self.solids] if len(self.solids) else []
        return Colliders([*solids, *self.avoided_props])

    @cached_property
    def colliders(self) -> Colliders:
        """What no bird may fly into."""
        return Colliders([*self.hard_colliders.members, *self.boughs])

    @cached_property
    def occluders(self) -> Colliders:
        """What may lie between a bird and a perch, and that it would not steer round while it lands."""
        return Colliders([*self.avoided_props, *self.boughs])

    def displacements_from(self, before: "World") -> list[float]:
        """For each of `colliders`, the furthest that its surface has moved since another world, m; or infinity."""
        members, earlier = self.colliders.members, before.colliders.members
        if len(members) != len(earlier):
            return [np.inf] * len(members)
        return [0.0 if new is old else new.displacement_from(old) for new, old in zip(members, earlier, strict=True)]

    def perch_offset(self, wingspan: float) -> float:
        """How far above a perch's position the centre of a bird of another wingspan sits, m."""
        return 0.0 if self.page else STANDING_HEIGHT * (wingspan - self.wingspan)

    def free_perches(self, claimed: Indices) -> Indices:
        """The perches that are not among those claimed. Negative indices are ignored."""
        is_unclaimed = np.ones(len(self.perches), bool)
        is_unclaimed[claimed[claimed >= 0]] = False
        return np.flatnonzero(is_unclaimed)

    def is_free(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are inside the walls and outside every solid and avoided prop, by at least the margin."""
        return ~(self.box.outside_walls(points, margin) | self.hard_colliders.touch(points, margin))
