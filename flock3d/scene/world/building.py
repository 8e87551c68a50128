"""Building a scene's world: growing its trees, placing its solids and props, and laying out its perches."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import MeshSettings, Obstacle, Pole, Text, Tree, WorldSettings
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.animated_props import AnimatedProp, animated_asset
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.followed_nodes import FollowedNode, followed_nodes
from flock3d.scene.world.guidance_assets import load_guidance_assets
from flock3d.scene.world.page import PageText, lay_out, read_page_text
from flock3d.scene.world.perch_layout import Surroundings, lay_out_perches
from flock3d.scene.world.perch_sites import PerchSite, pole_site, prop_site, tree_site
from flock3d.scene.world.props import MeshAsset, Prop, load_mesh_asset
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import TreeInstance, tree_instance
from flock3d.scene.world.world import World

POST_RADIUS = 0.13  # m
POST_OVERHANG = 0.2  # m above its pole


class _Inputs(NamedTuple):
    settings: WorldSettings
    trees: tuple[Tree, ...]
    poles: tuple[Pole, ...]
    obstacles: tuple[Obstacle, ...]
    meshes: tuple[tuple[MeshSettings, MeshAsset, float], ...]  # each with the time at which its animation starts
    followed: tuple[tuple[str, FollowedNode], ...]
    wingspan: float
    text_settings: Text
    text: PageText | None


class _Wood(NamedTuple):
    """The trees and the poles."""

    sites: tuple[PerchSite, ...]
    trees: tuple[Branches, ...]
    instances: tuple[TreeInstance, ...]
    branches: Branches
    posts: Branches
    uprights: Solids  # the trunks and posts, with their periodic images


def build_world(scene: Scene, before: World | None = None) -> World:
    """Returns `before` itself if nothing in it has changed. Files that it has read are not read again."""
    species = scene.all_species
    text = _page_text(scene.text.file, before)
    wingspan = max(each.model.size for name, each in species.items() if name == FLOCK or not each.hunts)
    loaded = before.mesh_assets if before else {}
    meshes = tuple(
        (mesh, loaded.get(mesh.path) or load_mesh_asset(mesh.path), scene.start_of(mesh)) for mesh in scene.meshes
    )
    followed = tuple(followed_nodes(scene, before.followed if before else {}))
    guidance_assets = load_guidance_assets(species.values(), before.guidance_assets if before else {})
    inputs = _Inputs(
        scene.world, scene.trees, scene.poles, scene.obstacles, meshes, followed, wingspan, scene.text, text
    )
    if before and before.inputs == inputs:
        is_unchanged = before.guidance_assets == guidance_assets
        return before if is_unchanged else replace(before, guidance_assets=guidance_assets)
    world = _build(inputs)
    return replace(world, guidance_assets=guidance_assets) if guidance_assets else world


def _page_text(file: str, before: World | None) -> PageText | None:
    if before and before.page and before.page.text.file == file:
        return before.page.text
    return read_page_text(file) if file else None


@lru_cache(maxsize=8)
def _build(inputs: _Inputs) -> World:
    """Each part is cached by what it depends on, so only what has moved is built again."""
    box = Box.of(inputs.settings)
    wood = _wood(inputs.trees, inputs.poles, box, inputs.wingspan)
    obstacles, with_images = _obstacles(inputs.obstacles, box)
    solids = _solids(with_images, wood.uprights)
    props, animated_props = _props(inputs.meshes, box)
    page = lay_out(inputs.text, inputs.text_settings.size, box, solids) if inputs.text else None

    sites: tuple[PerchSite, ...] = ()
    if not (page or box.flat):  # a text's letters have their own perches, and no branch lies in a flat world's plane
        sites = wood.sites + tuple(prop_site(prop, inputs.wingspan) for prop in props if prop.settings.perches)
    avoided = tuple(prop for prop in props if prop.settings.avoid)
    around = Surroundings(box, with_images, avoided, wood.uprights, wood.trees)
    layout = lay_out_perches(sites, around, inputs.wingspan)
    return World(
        box=box,
        branches=wood.branches,
        posts=wood.posts,
        trees=wood.trees,
        tree_instances=wood.instances,
        obstacles=obstacles,
        solids=solids,
        props=props,
        animated_props=animated_props,
        mesh_assets={settings.path: asset for settings, asset, _ in inputs.meshes},
        followed=dict(inputs.followed),
        page=page,
        wingspan=inputs.wingspan,
        inputs=inputs,
        **(layout._replace(perches=page.homes) if page else layout)._asdict(),
    )


def _props(
    meshes: tuple[tuple[MeshSettings, MeshAsset, float], ...], box: Box
) -> tuple[tuple[Prop, ...], tuple[AnimatedProp, ...]]:
    """The parts of the meshes that stand still, and those that move."""
    props, animated_props = [], []
    for settings, asset, starts_at in meshes:
        animated = animated_asset(settings, asset)
        still = animated.still if animated else asset
        if animated and animated.moves:
            animated_props.append(AnimatedProp(settings, animated, starts_at))
            settings = settings.model_copy(update={"startle": 0.0})
        if still:
            props.append(_prop(settings, still, box))
    return tuple(props), tuple(animated_props)


_prop = lru_cache(maxsize=100)(Prop)
_solids = lru_cache(maxsize=8)(Solids.join)


@lru_cache(maxsize=8)
def _obstacles(obstacles: tuple[Obstacle, ...], box: Box) -> tuple[Solids, Solids]:
    """Without their periodic images, and with them."""
    solids = Solids.from_table([_obstacle_row(obstacle) for obstacle in obstacles])
    return solids, solids.with_periodic_images(box)


@lru_cache(maxsize=8)
def _wood(trees: tuple[Tree, ...], poles: tuple[Pole, ...], box: Box, wingspan: float) -> _Wood:
    tree_sites = tuple(tree_site(tree, wingspan) for tree in trees)
    sites = tree_sites + tuple(pole_site(pole, wingspan) for pole in poles)
    grown = tuple(site.supports for site in tree_sites)
    pole_ends = [end for pole in poles for end in (pole.start, pole.end)]
    posts = Branches.from_table(
        [(x, min(y, 0), z, x, y + POST_OVERHANG, z, POST_RADIUS, POST_RADIUS) for x, y, z in pole_ends]
    )
    rows = [_upright_row(tree, 0) for tree in grown] + [_upright_row(posts, index) for index in range(len(posts))]
    return _Wood(
        sites=sites,
        trees=grown,
        instances=tuple(map(tree_instance, trees, grown)),
        branches=Branches.join(site.supports for site in sites),
        posts=posts,
        uprights=Solids.from_table(rows).with_periodic_images(box),
    )


def _obstacle_row(obstacle: Obstacle) -> tuple[float, ...]:
    """A row for `Solids.from_table`."""
    x, y, z = obstacle.center
    bottom, top = (y, y) if obstacle.shape == "sphere" else (0, obstacle.height)
    return x, bottom, z, top, obstacle.radius


def _upright_row(branches: Branches, index: int) -> tuple[float, ...]:
    """A row for `Solids.from_table`."""
    return *branches.starts[index], branches.ends[index, 1], branches.radii[index]
