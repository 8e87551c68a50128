"""The draw calls for a stage: its ground, and its panorama, which is lit and graded here."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.film import to_display
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes import ground
from flock3d.graphics.passes.page import page_uniforms
from flock3d.graphics.passes.panorama import LAND_BOTTOM, SEGMENTS, sphere
from flock3d.graphics.stage import hill, panorama
from flock3d.graphics.stage.backdrop import Backdrop
from flock3d.graphics.stage.baked import FARMLAND_TILE, GROUND_TILES, read_baked
from flock3d.graphics.stage.scrub_shade import scrub_shade
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.stage.textures import growth_map
from flock3d.graphics.view import View
from flock3d.scene.world.world import World
from flock3d.web.picture.assets import MAX_TEXTURE_SIDE, Assets, Content, split_columns
from flock3d.web.picture.baker import baker

REPEAT = ("repeat", "repeat")
PANORAMA_QUALITY = 88  # any less, and the sky shows bands
GROUND_QUALITY = 68
GROWTH_REDUCTION = {"meadow": 4, "marsh": 1, "sea": 4}  # the marsh's map also draws its shores
BACKDROP_GRID = (49, 97)  # rings and meridians


@lru_cache(maxsize=1)  # the ground and each kind of plant ask in turn
def ground_textures(assets: Assets, stage: Stage) -> Mapping[str, int]:
    albedo = read_baked(stage.name, "ground_albedo")
    growth = Image.fromarray(growth_map(stage.name)).reduce(GROWTH_REDUCTION[stage.name])
    pixels = np.dstack([np.asarray(albedo), np.asarray(growth.resize(albedo.size, Image.Resampling.BILINEAR))])
    textures = {"ground": assets.image(pixels, GROUND_QUALITY, REPEAT)}
    if stage.name == "meadow":
        as_rgb = scrub_shade(stage)[..., [0, 1, 1]]
        textures["scrub_shade"] = assets.image(as_rgb, GROUND_QUALITY, levels=0, is_data=True)
    return textures


def ground_draws(assets: Assets, stage: Stage, defines: Defines) -> list[Content]:
    """The page gives `origin`, `scale`, `shore_distance` and `farmland_share`, which depend on the camera."""
    if stage.name not in GROUND_TILES:
        return []
    is_hill = stage.name == "meadow"
    radii = ground.HILL_RADII if is_hill else ground.PLANE_RADII
    segments = ground.HILL_SEGMENTS if is_hill else ground.PLANE_SEGMENTS
    attributes = split_columns(ground.ring_vertices(radii, segments, is_hill), ground.RING_COLUMNS)
    x, _, z = attributes["in_position"].T.astype(float)
    azimuth = np.arctan2(stage.light.to_light[2], stage.light.to_light[0])
    attributes["in_horizon"] = is_hill * hill.hill_horizon(x, z, (np.cos(azimuth), np.sin(azimuth)))
    textures = dict(ground_textures(assets, stage))
    uniforms = {"ground_tile": GROUND_TILES[stage.name]}
    if is_hill:
        defines = (*defines, "FARMLAND")
        level = 0 if stage.scale > ground.FARMLAND_SCALES[0] else 1  # else only a camera that backs far away sees it
        textures["farmland"] = assets.image(np.asarray(read_baked("meadow", "farmland", level)), GROUND_QUALITY, REPEAT)
        uniforms |= {"farmland_tile": FARMLAND_TILE, "pasture_radius": hill.FOOT_RADIUS}
    mesh = assets.mesh(attributes, grid_faces(len(radii), segments + 1), is_exact=True)
    return [assets.draw("stage/ground", defines, mesh=mesh, textures=textures, uniforms=uniforms, cull=True)]


def panorama_draws(assets: Assets, stage: Stage, world: World, view: View, defines: Defines) -> list[Content]:
    """All that is far. The page gives `bake_eye` and `inverse_drop`."""
    if world.page:
        return [assets.draw("notebook/page", uniforms=page_uniforms(world.page, world.box), depth="none")]
    if stage.name == "plain":
        return []
    if stage.backdrop:
        return [_backdrop_draw(assets, stage.backdrop)]
    grid = sphere()[0].reshape(-1, SEGMENTS + 1, 5)
    if stage.name == "sea":
        mesh = _sphere_mesh(assets, grid)
        drifting = (*defines, "HIGH_EFFECTS")
        return [assets.draw("stage/panorama", drifting, fragment_shader="stage/underwater", mesh=mesh, depth="test")]

    pixels = baker().panorama(stage, view, defines)
    count = panorama.WIDTH // MAX_TEXTURE_SIDE
    draws = []
    for index, sector in enumerate(np.split(pixels, count, axis=1)):
        part = grid[LAND_BOTTOM:, index * SEGMENTS // count : (index + 1) * SEGMENTS // count + 1].copy()
        part[..., 3] = count * part[..., 3] - index
        draws.append(_graded_draw(assets, part, sector, panorama.TEXELS_PER_RADIAN))
    return draws


def _backdrop_draw(assets: Assets, backdrop: Backdrop) -> Content:
    v, u = np.meshgrid(*(np.linspace(0, 1, count) for count in BACKDROP_GRID), indexing="ij")
    rays = panorama.directions(2 * np.pi * (u - 0.5), np.pi * (0.5 - v))
    pixels = np.rint(255 * to_display(backdrop.radiance.astype(np.float32))).astype(np.uint8)
    return _graded_draw(assets, np.dstack([rays, u, v]), pixels, min(pixels.shape[1], MAX_TEXTURE_SIDE) / (2 * np.pi))


def _graded_draw(
    assets: Assets, grid: NDArray[np.floating], pixels: NDArray[np.uint8], texels_per_radian: float
) -> Content:
    return assets.draw(
        "stage/panorama",
        fragment_shader="stage/graded",
        mesh=_sphere_mesh(assets, grid),
        textures={"panorama": assets.image(pixels, PANORAMA_QUALITY, levels=3)},
        uniforms={"texels_per_radian": texels_per_radian},  # for the page, which chooses the mipmap
        depth="test",
        blend="premultiplied",
    )


def _sphere_mesh(assets: Assets, grid: NDArray[np.floating]) -> int:
    """`grid` is (rings, meridians, 5): a direction, and its texture coordinates."""
    rings, meridians, _ = grid.shape
    attributes = split_columns(grid.reshape(-1, 5), {"in_direction": 3, "in_uv": 2})
    return assets.mesh(attributes, grid_faces(rings, meridians), is_exact=True)
