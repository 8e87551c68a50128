"""The draw calls for grass, bushes and reeds, and the maps by which `viewer/picture/vegetation.js` places them."""

import numpy as np
from PIL import Image

from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes.scrub import BUSH, BUSH_IMPOSTOR, REED_IMPOSTOR, Shrub
from flock3d.graphics.stage import hill, reed_beds
from flock3d.graphics.stage.baked import GROUND_TILES
from flock3d.graphics.stage.plants import PLANTS, VERTEX_COLUMNS, ribbon_mesh
from flock3d.graphics.stage.scrub import bushes
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.stage.textures import growth_map
from flock3d.web.picture.assets import Assets, Content, quantized, split_columns
from flock3d.web.picture.scenery import surface_mesh
from flock3d.web.picture.surroundings import ground_textures

# The hill's heights are sampled at distances that grow as squares, since grass has to follow only its top closely.
HEIGHT_MAP_SIZE = 129
HEIGHT_STEP = 0.004  # m


def vegetation_maps(stage: Stage) -> Content:
    if stage.name == "meadow":
        steps = np.linspace(-1, 1, HEIGHT_MAP_SIZE)
        heights = hill.hill_height(*np.meshgrid(*2 * [hill.LIVE_RADIUS * steps * abs(steps)]))
        return {"bushes": bushes(), "heights": quantized(heights, HEIGHT_STEP)}
    if stage.name == "marsh":
        cells = round(GROUND_TILES["marsh"] / reed_beds.SPACING)
        growth = np.asarray(Image.fromarray(growth_map("marsh")).resize((cells, cells)))
        return {"reedBeds": quantized(growth > 255 * reed_beds.MIN_GROWTH, 1)}
    return {}


def shrub_draws(assets: Assets, stage: Stage, defines: Defines) -> list[Content]:
    has_high_effects = "HIGH_EFFECTS" in defines
    if stage.name == "meadow":
        return _shrub_draws(assets, BUSH if has_high_effects else BUSH_IMPOSTOR, defines)
    return _shrub_draws(assets, REED_IMPOSTOR, defines) if stage.name == "marsh" and not has_high_effects else []


def plant_draws(assets: Assets, stage: Stage, defines: Defines) -> list[Content]:
    """Their uniforms also say how they are laid out in tiles."""
    draws = []
    for kind, plant in enumerate(PLANTS.get(stage.name, ()) if "HIGH_EFFECTS" in defines else ()):
        vertices, indices = ribbon_mesh(plant.ribbons)
        numbers = np.arange(plant.plant_count)
        attributes = split_columns(np.tile(vertices, (len(numbers), 1)), VERTEX_COLUMNS)
        attributes["in_plant"] = numbers.repeat(len(vertices))
        mesh = assets.mesh(attributes, len(vertices) * numbers[:, None] + indices)
        uniforms = plant._asdict() | {"seed": 2 * kind, "ground_tile": GROUND_TILES[stage.name]}
        del uniforms["ribbons"]
        textures = ground_textures(assets, stage)
        draws.append(assets.draw("stage/plants", defines, mesh=mesh, textures=textures, uniforms=uniforms))
    return draws


def _shrub_draws(assets: Assets, shrub: Shrub, defines: Defines) -> list[Content]:
    mesh = surface_mesh(assets, shrub.mesh())
    textures = {"base_color": assets.image(np.asarray(shrub.image()), levels=6)}
    if shrub.is_impostor:
        return [assets.draw("stage/scrub", (*defines, "IMPOSTOR"), mesh=mesh, textures=textures, blend="over")]
    return [assets.draw("stage/scrub", defines, mesh=mesh, textures=textures)]
