"""What a world looks like, for drawing and for export."""

from flock3d.geometry.scenery import Surface, leaves, limbs, stones
from flock3d.world.branches import Branches
from flock3d.world.world import World

BARK = (0.17, 0.115, 0.07)
STONE = (0.33, 0.28, 0.21)


def surfaces_of(world: World, fine: bool) -> dict[str, Surface]:
    wood, twigs, obstacles = Branches.join([world.branches, world.posts]), world.twigs, world.obstacles
    return {
        "wood": limbs(wood.starts, wood.ends, wood.radii, wood.end_radii, BARK, fine),
        "leaves": leaves(world.branches.starts[twigs], world.branches.ends[twigs], fine),
        "obstacles": stones(obstacles.bottoms, obstacles.tops, obstacles.radii, STONE),
    }
