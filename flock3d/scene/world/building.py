"""Building a scene's world: growing its trees, placing its solids and props, and laying out its perches."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flock3d.engine.vectors import length
from flock3d.geometry.vectors import UP, column, columns
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import MeshSettings, Obstacle, Pole, Text, Tree, WorldSettings
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Colliders
from flock3d.scene.world.guidance_assets import load_guidance_assets
from flock3d.scene.world.mesh_perches import perches_on
from flock3d.scene.world.page import PageText, lay_out, read_page_text
from flock3d.scene.world.perches import Perches, perches_along, thin_perches
from flock3d.scene.world.props import MeshAsset, Prop, load_mesh_asset
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import MAX_GENERATIONS, MIN_GENERATIONS, boughs_of, grow, tree_instance
from flock3d.scene.world.world import World

BODY_CLEARANCE = 0.1  # wingspans from the centre of a sitting bird to a bough or a prop
WING_CLEARANCE = 0.5  # wingspans from there to a wall or a solid
POLE_RADIUS = 0.07  # m
POST_RADIUS = 0.13  # m
POST_OVERHANG = 0.2  # m above its pole


class _Inputs(NamedTuple):
    settings: WorldSettings
    trees: tuple[Tree, ...]
    poles: tuple[Pole, ...]
    obstacles: tuple[Obstacle, ...]
    meshes: tuple[tuple[MeshSettings, MeshAsset], ...]
    wingspan: float
    text_settings: Text
    text: PageText | None


class _PerchSite(NamedTuple):
    """A tree, a pole or a prop."""

    supports: Branches
    perches: Perches  # their `branches` index `supports`


def build_world(scene: Scene, before: World | None = None) -> World:
    """Returns `before` itself if nothing in it has changed. Files that it has read are not read again."""
    species = scene.all_species
    text = _page_text(scene.text.file, before)
    wingspan = max(each.model.size for name, each in species.items() if name == FLOCK or not each.hunts)
    loaded = {prop.settings.path: prop.asset for prop in before.props} if before else {}
    meshes = tuple((mesh, loaded.get(mesh.path) or load_mesh_asset(mesh.path)) for mesh in scene.meshes)
    guidance_assets = load_guidance_assets(species.values(), before.guidance_assets if before else {})
    inputs = _Inputs(scene.world, scene.trees, scene.poles, scene.obstacles, meshes, wingspan, scene.text, text)
    if before and before.inputs == inputs:
        is_unchanged = before.guidance_assets == guidance_assets
        return before if is_unchanged else replace(before, guidance_assets=guidance_assets)
    return replace(_build(inputs), inputs=inputs, guidance_assets=guidance_assets)


def _page_text(file: str, before: World | None) -> PageText | None:
    if before and before.page and before.page.text.file == file:
        return before.page.text
    return read_page_text(file) if file else None


@lru_cache(maxsize=8)
def _build(inputs: _Inputs) -> World:
    tree_sites = [_tree_site(tree, inputs.wingspan) for tree in inputs.trees]
    sites = tree_sites + [_pole_site(pole, inputs.wingspan) for pole in inputs.poles]
    world = _without_perches(inputs, tuple(site.supports for site in tree_sites), sites)
    if inputs.text:
        page = lay_out(inputs.text, inputs.text_settings.size, world.box, world.solids)
        return replace(world, page=page, perches=page.homes)
    if world.box.flat:  # no branch lies in its plane
        return world
    sites += [_prop_site(prop, world) for prop in world.props if prop.settings.perches]
    return _with_perches(world, sites) if sites else world


def _without_perches(inputs: _Inputs, trees: tuple[Branches, ...], sites: list[_PerchSite]) -> World:
    box = Box.of(inputs.settings)
    pole_ends = [end for pole in inputs.poles for end in (pole.start, pole.end)]
    posts = Branches.from_table(
        [(x, min(y, 0), z, x, y + POST_OVERHANG, z, POST_RADIUS, POST_RADIUS) for x, y, z in pole_ends]
    )
    obstacle_rows = [_obstacle_row(obstacle) for obstacle in inputs.obstacles]
    trunk_rows = [_upright_row(tree, 0) for tree in trees]
    post_rows = [_upright_row(posts, index) for index in range(len(posts))]
    return World(
        box=box,
        branches=Branches.join(site.supports for site in sites),
        posts=posts,
        trees=trees,
        tree_instances=tuple(tree_instance(tree, branches) for tree, branches in zip(inputs.trees, trees, strict=True)),
        obstacles=Solids.from_table(obstacle_rows),
        solids=Solids.from_table(obstacle_rows + trunk_rows + post_rows).with_periodic_images(box),
        props=tuple(Prop(settings, asset, box) for settings, asset in inputs.meshes),
        page=None,
        perches=Perches.join([]),
        perch_supports=Branches.join([]),
        site_centers=columns([]),
        site_radii=np.zeros(0, np.float32),
        site_of_perch=np.zeros(0, int),
        wingspan=inputs.wingspan,
    )


def _obstacle_row(obstacle: Obstacle) -> tuple[float, ...]:
    """A row for `Solids.from_table`."""
    x, y, z = obstacle.center
    bottom, top = (y, y) if obstacle.shape == "sphere" else (0, obstacle.height)
    return x, bottom, z, top, obstacle.radius


def _upright_row(branches: Branches, index: int) -> tuple[float, ...]:
    """A row for `Solids.from_table`."""
    return *branches.starts[index], branches.ends[index, 1], branches.radii[index]


def _with_perches(world: World, sites: list[_PerchSite]) -> World:
    """Add the sites' perches, but for those that are blocked or too close to another."""
    offsets = np.cumsum([0, *(len(site.supports) for site in sites)])
    perches = Perches.join(
        replace(site.perches, branches=site.perches.branches + offset)
        for site, offset in zip(sites, offsets[:-1], strict=True)
    )
    positions = perches.positions
    body = BODY_CLEARANCE * world.wingspan
    wing = WING_CLEARANCE * world.wingspan
    # The user is told of these. Those lost to a tree's or a pole's own wood are to be expected.
    is_unreachable = (
        world.box.past_seams(positions)
        | world.box.outside_walls(positions, wing)
        | Colliders([world.obstacles]).touch(positions, wing)
        | Colliders(world.avoided_props).touch(positions, body)
    )
    is_clear = ~(is_unreachable | Colliders([world.solids]).touch(positions, wing))
    for boughs in world.boughs:
        is_clear &= boughs.clearance(positions) >= body
    perches = thin_perches(perches.take(is_clear), world.wingspan, len(perches))

    # Number the sites that have a perch left.
    _, site_of_perch = np.unique(np.searchsorted(offsets, perches.branches, side="right"), return_inverse=True)
    groups = [perches.positions[:, site_of_perch == site] for site in np.unique(site_of_perch)]
    return replace(
        world,
        perches=perches,
        perch_supports=Branches.join(site.supports for site in sites),
        site_centers=columns([group.mean(axis=1) for group in groups]),
        site_radii=np.array([length(group - group.mean(axis=1, keepdims=True)).max() for group in groups], np.float32),
        site_of_perch=site_of_perch,
        unreachable_perches=int(is_unreachable.sum()),
    )


@lru_cache(maxsize=64)
def _tree_site(tree: Tree, wingspan: float) -> _PerchSite:
    """Birds fill the outside of the crown first, unless that order seats fewer of them."""
    branches, candidates = _grow_to_capacity(tree, wingspan)
    candidates = candidates.take(boughs_of(branches).clearance(candidates.positions) >= BODY_CLEARANCE * wingspan)
    from_crown_base = length(candidates.positions - column(branches.ends[0]) - 0.1 * tree.height * UP)
    outermost_first = candidates.take(np.argsort(-from_crown_base, kind="stable"))
    options = [thin_perches(order, wingspan, tree.perches) for order in (outermost_first, candidates)]
    return _PerchSite(branches, max(options, key=len))


def _grow_to_capacity(tree: Tree, wingspan: float) -> _PerchSite:
    """The tree of the fewest generations that seats as many birds as asked, or else the one that seats the most."""
    by_capacity: dict[int, _PerchSite] = {}
    for generations in range(MIN_GENERATIONS, MAX_GENERATIONS + 1):
        branches = grow(tree, generations)
        candidates = perches_along(branches, wingspan)
        capacity = len(thin_perches(candidates, wingspan, tree.perches))
        by_capacity.setdefault(capacity, _PerchSite(branches, candidates))
        if capacity == tree.perches:
            break
    return by_capacity[max(by_capacity)]


def _pole_site(pole: Pole, wingspan: float) -> _PerchSite:
    """Birds fill a pole from its middle."""
    branches = Branches.from_table([(*pole.start, *pole.end, POLE_RADIUS, POLE_RADIUS)])
    perches = perches_along(branches, wingspan)
    from_middle = np.abs(np.arange(len(perches)) - (len(perches) - 1) / 2)
    return _PerchSite(branches, perches.take(np.argsort(from_middle, kind="stable")[: pole.perches]))


def _prop_site(prop: Prop, world: World) -> _PerchSite:
    """Each perch's support is a branch of no length or radius."""
    members = world.colliders.members
    colliders = Colliders(members if prop in members else [*members, prop])
    perches = perches_on(prop, colliders, world.box, world.wingspan)
    points = perches.positions.T
    no_radii = np.zeros((len(perches), 2))
    return _PerchSite(Branches.from_table(np.hstack([points, points, no_radii])), perches)
