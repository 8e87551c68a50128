"""The draw calls for trees, poles, obstacles and props, and for their shadows."""

import numpy as np

from flock3d.geometry.foliage import card_image
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.scenery import Detail, Surface
from flock3d.graphics.gl.base_color import ALPHA_CUTOFF
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes.props import CLIP_HEIGHT, placement_of
from flock3d.graphics.passes.scenery import MATERIAL_DEFINES
from flock3d.graphics.stage.stage import UNBOUNDED
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.web.picture.assets import Assets, Content
from flock3d.web.picture.baker import Shadows

MAX_FINE_TREES = 1  # the single leaves of each add about 0.7 MB to a page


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
        return {"shaded": [], "casters": [], "groundShadows": []}
    to_map = shadows.to_map
    draws, casters = [], []
    for name, surface in scenery_surfaces(world, detail).items():
        if not surface.faces.size:
            continue
        mesh = surface_mesh(assets, surface)
        is_card = name == "sprays"
        textures = {"base_color": assets.image(np.asarray(card_image()), levels=6)} if is_card else {}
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

    for prop in (each for each in world.props if each.settings.draw != "hidden"):
        matrix = placement_of(prop)
        for piece in prop.asset.pieces:
            attributes = {"in_position": piece.positions - prop.asset.center.T, "in_normal": piece.normals}
            mesh = assets.mesh(attributes | {"in_uv": piece.uvs, "in_color": piece.colors}, piece.faces)
            textures = {"base_color": base_color(assets, piece)}
            uniforms = {"model_matrix": matrix, "clip_height": -UNBOUNDED if prop.is_ground else CLIP_HEIGHT}
            draws.append(assets.draw("scenery/prop", defines, mesh=mesh, textures=textures, uniforms=uniforms))
            cutout = ("ALPHA_TEST",) * has_holes(piece)
            uniforms = {"to_map": to_map @ matrix}
            casters.append(assets.draw("scenery/depth", cutout, mesh=mesh, textures=textures, uniforms=uniforms))

    bounds = {"bounds": shadows.bounds}
    on_ground = assets.draw("scenery/ground_shadow", defines, uniforms=bounds, depth="none", blend="multiply")
    return {"shaded": draws, "casters": casters, "groundShadows": [on_ground]}


def surface_mesh(assets: Assets, surface: Surface) -> int:
    attributes = {"in_position": surface.positions, "in_normal": surface.normals}
    return assets.mesh(attributes | {"in_color": surface.colors, "in_uv": surface.grain}, surface.faces)


def base_color(assets: Assets, mesh: Mesh) -> int:
    return assets.image(mesh.texture, wraps=mesh.wraps, levels=6)


def has_holes(mesh: Mesh) -> bool:
    return bool(mesh.texture[..., 3].min() < ALPHA_CUTOFF)
