"""The meshes of a world's wood, leaves and obstacles, for drawing and export."""

from functools import lru_cache

import numpy as np

from flock3d.geometry.foliage import bare_twigs, card_mesh, grow_sprays, leaf_mesh, twig_mesh
from flock3d.geometry.limbs import Limbs, curved_limbs, straight_limbs
from flock3d.geometry.scenery import Detail, Surface, obstacle_mesh
from flock3d.geometry.shoots import grow_shoots, grow_spurs, grow_stubs
from flock3d.geometry.vectors import Indices
from flock3d.geometry.wood import wood_mesh
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.world import World

BARK_COLOR = (0.108, 0.1, 0.09)  # linear RGB
STONE_COLOR = (0.31, 0.285, 0.24)
MAX_FULL_CROWNS = 4  # more trees than this share the same number of leaves, and have plainer wood
LEAF_CLEARANCE = 0.9  # wingspans around each perch
SPUR_CLEARANCE = 0.35  # of that
CARD_SHARE = 0.6  # of the sprays; a card looks denser than its leaves do
SPURS_PER_TREE = 700
STUBS_PER_TREE = 900
PERCH = np.dtype([("limb", "i8"), ("position", "f4", 3)])


def scenery_surfaces(world: World, detail: Detail) -> dict[str, Surface]:
    """The leaves are "sprays", to be textured, at the levels of detail that have cards, and otherwise "leaves"."""
    density = min(MAX_FULL_CROWNS / max(len(world.trees), 1), 1)
    wood, foliage = [], []
    first_limb = 0
    for tree in world.trees:
        perches = _perches_on(world, range(first_limb, first_limb + len(tree)))
        limbs, leaves = _tree(tree, detail, density, perches, LEAF_CLEARANCE * world.wingspan)
        wood.append(limbs)
        foliage.append(leaves)
        first_limb += len(tree)
    poles = Limbs(*(values[first_limb:] for values in _straight(Branches.join([world.branches, world.posts]))))
    obstacles = world.obstacles
    return {
        "wood": Surface.join([*wood, wood_mesh(poles, BARK_COLOR, detail, is_gnarled=False)]),
        "sprays" if detail <= Detail.NEAR else "leaves": Surface.join(foliage),
        "obstacles": obstacle_mesh(obstacles.bottoms, obstacles.tops, obstacles.radii, STONE_COLOR),
    }


def _perches_on(world: World, limbs: range) -> bytes:
    """An array of PERCH, as bytes so that it can key a cache."""
    all_limbs = world.perches.branches
    is_on = (all_limbs >= limbs.start) & (all_limbs < limbs.stop) & (world.page is None)
    perches = np.empty(np.count_nonzero(is_on), PERCH)
    perches["limb"] = all_limbs[is_on] - limbs.start
    perches["position"] = world.perches.positions.T[is_on]
    return perches.tobytes()


def _straight(branches: Branches) -> Limbs:
    return straight_limbs(branches.starts, branches.ends, branches.radii, branches.end_radii)


@lru_cache(maxsize=16)  # so that dragging one thing does not regrow the trees
def _tree(
    tree: Branches, detail: Detail, density: float, perch_bytes: bytes, clearance: float
) -> tuple[Surface, Surface]:
    """Its wood and its foliage."""
    perches = np.frombuffer(perch_bytes, PERCH)
    perch_points = perches["position"]
    limbs = curved_limbs(_straight(tree), perches["limb"], perch_points)
    crown = limbs.extended(grow_shoots(limbs))
    is_young = tree.radii < 2 * tree.radii[-1]  # the last two generations

    def youngest(grown: Limbs) -> Indices:
        return np.flatnonzero(np.append(is_young, np.ones(len(grown.paths) - len(tree), bool)))

    sprays = grow_sprays(crown, youngest(crown), density, perch_points, clearance)
    if detail == Detail.FAR:
        return wood_mesh(limbs, BARK_COLOR, detail), card_mesh(sprays.thinned(CARD_SHARE))
    if detail == Detail.NEAR:
        return wood_mesh(crown, BARK_COLOR, detail), card_mesh(sprays.thinned(CARD_SHARE))
    if detail == Detail.EXPORTED:
        return wood_mesh(crown, BARK_COLOR, detail), leaf_mesh(sprays, is_fine=False)
    twiggy = crown.extended(
        grow_spurs(limbs, round(SPURS_PER_TREE * density), perch_points, SPUR_CLEARANCE * clearance)
    )
    stubs = grow_stubs(limbs, round(STUBS_PER_TREE * density))
    wood = wood_mesh(twiggy.extended(stubs), BARK_COLOR, detail if density == 1 else Detail.NEAR)
    bare = bare_twigs(twiggy, youngest(twiggy), density, perch_points, clearance)
    twigs = [twig_mesh(each, BARK_COLOR) for each in (sprays, bare)]
    return Surface.join([wood, *twigs]), Surface.join([leaf_mesh(sprays, is_fine=True)])
