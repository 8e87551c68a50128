"""What a world looks like, for drawing and for export."""

from functools import lru_cache

import numpy as np

from flock3d.geometry.scenery import LEAFY_TREES, Detail, Surface, leaves, limbs, stones
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.world import World

BARK = (0.16, 0.12, 0.085)
STONE = (0.31, 0.285, 0.24)
OPEN_ROUND_PERCH = 0.5  # wingspans


def surfaces_of(world: World, detail: Detail) -> dict[str, Surface]:
    wood, obstacles = Branches.join([world.branches, world.posts]), world.obstacles
    share = min(LEAFY_TREES / max(len(world.trees), 1), 1)
    seats, room = world.perches.positions.T.astype(np.float32).tobytes(), OPEN_ROUND_PERCH * world.wingspan
    return {
        "wood": limbs(wood.starts, wood.ends, wood.radii, wood.end_radii, BARK, detail > Detail.FAR),
        "leaves": _crowns(world.trees, detail, share, seats, room),
        "obstacles": stones(obstacles.bottoms, obstacles.tops, obstacles.radii, STONE),
    }


@lru_cache(maxsize=1)  # they stay as an obstacle moves
def _crowns(trees: tuple[Branches, ...], detail: Detail, share: float, seats: bytes, room: float) -> Surface:
    places = np.frombuffer(seats, np.float32).reshape(-1, 3)
    twigs = [
        (tree.starts[thinnest], tree.ends[thinnest]) for tree in trees for thinnest in [tree.radii == tree.radii[-1]]
    ]
    return Surface.join(leaves(*each, detail, share, places, room) for each in twigs)
