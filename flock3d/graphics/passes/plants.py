"""Grass, reeds or seaweed, in square tiles around the camera."""

from functools import cache

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Indices, Mask
from flock3d.graphics.gl.buffers import VertexStream, interleave, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.stage import hill
from flock3d.graphics.stage.baked import GROUND_TILES
from flock3d.graphics.stage.plants import PLANTS, VERTEX_COLUMNS, Plant, ribbon_mesh
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.stage.textures import growth_map, stage_textures
from flock3d.graphics.view import View

LOD_THINNING = 2 ** np.arange(9)  # each level of detail draws one plant in so many
FULL_DENSITY_HEIGHT = 720  # pixels; a smaller image has fewer plants
TILE_COLUMNS = {"in_tile": 2, "in_slope": 3}
GROWTH_PROBES = np.linspace(0, 1, 5)  # across a tile, to find whether anything grows in it


class PlantPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._tiles = gl.buffer(reserve=4 * sum(TILE_COLUMNS.values()), dynamic=True)
        self._calls = cache(self._upload)

    def draw(self, stage: Stage, view: View, defines: Defines) -> None:
        self._gl.enable_only(moderngl.DEPTH_TEST)
        bind_textures(stage_textures(self._gl).ground_maps(stage))
        for kind, plant in enumerate(PLANTS[stage.name]):
            call, indices_per_plant = self._calls(stage.name, kind)
            count = plant.plant_count * min(view.size[1] / FULL_DENSITY_HEIGHT, 1)
            uniforms = {**plant._asdict(), "plant_count": count, "seed": 2 * kind}
            uniforms["ground_tile"] = GROUND_TILES[stage.name]
            tiles, lods = _visible_tiles(plant, stage, view)
            for lod in np.unique(lods):
                upload(self._tiles, tiles[lods == lod])
                vertices = indices_per_plant * int(np.ceil(count / LOD_THINNING[lod]))
                call.draw(defines, uniforms, vertices=vertices, instances=int(np.count_nonzero(lods == lod)))

    def _upload(self, stage: str, kind: int) -> tuple[DrawCall, int]:
        """A tile's plants are one mesh, because a software renderer pays as much for an instance as for a draw."""
        plant = PLANTS[stage][kind]
        vertices, indices = ribbon_mesh(plant.ribbons)
        numbers = np.arange(plant.plant_count)
        tile = self._gl.buffer(interleave(np.tile(vertices, (len(numbers), 1)), numbers.repeat(len(vertices))))
        tile_indices = self._gl.buffer((len(vertices) * numbers[:, None] + indices).astype(np.uint32))
        streams = (
            VertexStream(tile, {**VERTEX_COLUMNS, "in_plant": 1}),
            VertexStream(self._tiles, TILE_COLUMNS, per_instance=True),
        )
        return DrawCall(self._programs, "stage/plants", *streams, indices=tile_indices), len(indices)


def _visible_tiles(plant: Plant, stage: Stage, view: View) -> tuple[NDArray[np.float32], Indices]:
    """The tiles in view, nearest first, as rows of TILE_COLUMNS, and the level of detail of each."""
    size = plant.tile_size
    reach = plant.distances[1]
    steps = np.arange(-reach // size, reach // size + 2)
    tiles = np.floor(view.eye[::2] / size) + np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)
    x, z = ((tiles + 0.5) * size).T
    heights = stage.scale * hill.hill_height(x / stage.scale, z / stage.scale) * (stage.name == "meadow")
    offsets = np.column_stack([x, heights, z]) - view.eye

    distances = np.hypot((np.hypot(offsets[:, 0], offsets[:, 2]) - 0.71 * size).clip(0), offsets[:, 1])
    kept = np.flatnonzero(view.may_see(offsets + view.eye, 0.8 * size + 1.5 * plant.height) & (distances < reach))
    kept = kept[_has_growth(tiles[kept] * size, plant, stage.name)]
    kept = kept[np.argsort(distances[kept])]

    rises = size * hill.hill_gradient(x[kept] / stage.scale, z[kept] / stage.scale) * (stage.name == "meadow")
    rows = interleave(tiles[kept], heights[kept] - rises.sum(axis=1) / 2, rises)
    thinning = np.maximum(distances[kept] / size, 1) ** 1.5  # 1 / density, as in plants.vert
    return rows, np.searchsorted(LOD_THINNING, thinning, side="right") - 1


def _has_growth(corners: NDArray[np.float64], plant: Plant, stage: str) -> Mask:
    """Which tiles, by the x and z of their corners in m, (T, 2), are not all water or bare."""
    growth = growth_map(stage)
    probes = corners[:, :, None] + plant.tile_size * GROWTH_PROBES
    columns, rows = np.moveaxis(((probes / GROUND_TILES[stage] + 0.5) % 1 * len(growth)).astype(int), 1, 0)
    near_growth = 255 * plant.growth_range[0] - 40  # the map is smooth, so a probe beside a patch is nearly as high
    has_growth: Mask = growth[rows[:, :, None], columns[:, None]].max(axis=(1, 2), initial=0) > near_growth
    return has_growth
