"""The meshes of a world's wood, leaves and obstacles, for drawing and export."""

from functools import lru_cache

import numpy as np

from flock3d.geometry.scenery import Detail, Surface, branch_mesh, crown_mesh, obstacle_mesh
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.world import World

BARK_COLOR = (0.16, 0.12, 0.085)  # linear RGB
STONE_COLOR = (0.31, 0.285, 0.24)
MAX_FULL_CROWNS = 8  # more trees than this share the same number of leaves
LEAF_CLEARANCE = 0.5  # wingspans around each perch


def scenery_surfaces(world: World, detail: Detail) -> dict[str, Surface]:
    wood = Branches.join([world.branches, world.posts])
    obstacles = world.obstacles
    perch_bytes = world.perches.positions.T.astype(np.float32).tobytes()  # hashable, for the cache
    return {
        "wood": branch_mesh(wood.starts, wood.ends, wood.radii, wood.end_radii, BARK_COLOR, detail > Detail.FAR),
        "leaves": _crowns(world.trees, detail, perch_bytes, LEAF_CLEARANCE * world.wingspan),
        "obstacles": obstacle_mesh(obstacles.bottoms, obstacles.tops, obstacles.radii, STONE_COLOR),
    }


@lru_cache(maxsize=1)  # so that dragging an obstacle does not rebuild the leaves
def _crowns(trees: tuple[Branches, ...], detail: Detail, perch_bytes: bytes, clearance: float) -> Surface:
    perches = np.frombuffer(perch_bytes, np.float32).reshape(-1, 3)
    density = min(MAX_FULL_CROWNS / max(len(trees), 1), 1)
    crowns = []
    for tree in trees:
        is_twig = tree.radii == tree.radii[-1]  # the youngest generation
        crowns.append(crown_mesh(tree.ends[is_twig], detail, density, perches, clearance))
    return Surface.join(crowns)
