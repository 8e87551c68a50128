"""The draw calls for trees, poles, obstacles and props, and for their shadows."""

import numpy as np

from flock3d.geometry.foliage import card_image
from flock3d.geometry.scenery import Detail, Surface
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes.props import placement_of
from flock3d.graphics.passes.scenery import MATERIAL_DEFINES
from flock3d.graphics.stage.baked import BARK_MAP, read_baked
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.web.picture.assets import Assets, Content
from flock3d.web.picture.baker import Shadows
from flock3d.web.picture.moving_parts import moving_parts
from flock3d.web.picture.props import piece_draws, piece_mesh

MAX_FINE_TREES = 1  # the single leaves of each add about 0.7 MB to a page
BARK_LEVEL, BARK_QUALITY = 1, 70


def scenery_content(
    assets: Assets, world: World, shadows: Shadows | None, tiers: dict[str, Defines], world_count: int
) -> Content:
    """Of one of the page's `world_count` worlds."""
    has_fine_trees = len(world.trees) * world_count <= MAX_FINE_TREES
    details = {"fine": Detail.EXPORTED if has_fine_trees else Detail.FAR, "coarse": Detail.FAR}
    return {
        "tiers": {tier: _draws(assets, world, shadows, defines, details[tier]) for tier, defines in tiers.items()},
        "shadowUniforms": {name: np.ravel(value).tolist() for name, value in shadows.values.items()} if shadows else {},
        "contactShade": assets.table(shadows.contact_shade if shadows else np.ones((1, 1)), 1),
    }


def _draws(assets: Assets, world: World, shadows: Shadows | None, defines: Defines, detail: Detail) -> Content:
    """Those of the scenery itself, of its shadow map, and of its shadow on the ground."""
    if shadows is None:
        return {"shaded": [], "casters": [], "groundShadows": [], "moving": []}
    to_map = shadows.to_map
    draws, casters = [], []
    for name, surface in scenery_surfaces(world, detail).items():
        if not surface.faces.size:
            continue
        mesh = surface_mesh(assets, surface)
        is_card = name == "sprays"
        textures = {"base_color": assets.image(np.asarray(card_image()), levels=6)} if is_card else {}
        if name == "wood" and "HIGH_EFFECTS" in defines:
            bark = np.asarray(read_baked(*BARK_MAP, BARK_LEVEL))
            textures["bark"] = assets.image(bark, BARK_QUALITY, ("repeat", "repeat"), is_data=True)
        draws.append(
            assets.draw(
                "scenery/procedural",
                (*defines, MATERIAL_DEFINES[name]),
                mesh=mesh,
                textures=textures,
                blend="over" if is_card else "none",
                cull=name == "wood",
            )
        )
        cutout = ("ALPHA_TEST",) * is_card
        casters.append(assets.draw("scenery/depth", cutout, mesh=mesh, textures=textures, uniforms={"to_map": to_map}))

    for prop in world.visible_props:
        for piece in prop.asset.centered_pieces:
            mesh = piece_mesh(assets, piece)
            shaded, caster = piece_draws(assets, piece, mesh, defines, placement_of(prop), to_map, prop.is_ground)
            draws.append(shaded)
            casters.append(caster)
    moving = [part for prop in world.visible_animated_props for part in moving_parts(assets, prop, defines, to_map)]

    bounds = {"bounds": shadows.bounds}
    on_ground = assets.draw("scenery/ground_shadow", defines, uniforms=bounds, depth="none", blend="multiply")
    return {"shaded": draws, "casters": casters, "groundShadows": [on_ground], "moving": moving}


def surface_mesh(assets: Assets, surface: Surface) -> int:
    attributes = {"in_position": surface.positions, "in_normal": surface.normals}
    return assets.mesh(attributes | {"in_color": surface.colors, "in_uv": surface.grain}, surface.faces)
