"""Baking a landscape as a G-buffer over the panorama, which the renderer lights for any sun."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

from flock3d.graphics.stage import panorama
from flock3d.graphics.stage.hill import mist
from scripts.stages.horizons import THREADS, HeightMap, horizon_sines
from scripts.stages.images import Array, Images, encode_distance, fill_gaps
from scripts.stages.vegetation import Plants, Points, points_of

SUPERSAMPLING = 2  # samples along each side of a texel
SAMPLES_PER_RADIAN = SUPERSAMPLING * panorama.TEXELS_PER_RADIAN
SECTORS = 16  # baked one at a time, to bound the memory
COLUMNS = SUPERSAMPLING * panorama.WIDTH // SECTORS
ROWS = SUPERSAMPLING * panorama.LAND_ROWS
CROWN_POROSITY = 0.22  # light gets into a crown, so a leaf is shadowed as if it were this much higher
GROUND_RADII = np.geomspace(220, 26_000, 1300)  # m, at which a column's profile is taken


@dataclass(frozen=True)
class Landscape:
    eye_height: float  # m
    floor: float  # m, the height of the lowest ground
    height_at: Callable[[Array, Array], Array]  # m, from x and z
    surface_at: Callable[[Array, Array], Array]  # (..., 4): linear RGB, and an opacity of 0 where the ground is live
    plants: list[Plants]


class GBuffer(NamedTuple):
    """Each is (rows, columns, 3), but for the opacity."""

    positions: Array
    normals: Array
    albedos: Array
    opacity: Array


def bake_land(landscape: Landscape) -> Images:
    height_map = HeightMap(landscape.height_at)
    with ThreadPoolExecutor(THREADS) as pool:
        sectors = list(pool.map(lambda sector: _resolve(_render_sector(landscape, sector, height_map)), range(SECTORS)))
    positions, normals, albedos, opacity = (np.concatenate(parts, axis=1) for parts in zip(*sectors, strict=True))

    # Shadows are seen as thin level streaks, so they keep the rows and half the columns.
    has_land = opacity[:, ::2]
    probes = positions[:, ::2].copy()
    probes[..., 1] += CROWN_POROSITY * (probes[..., 1] - landscape.height_at(probes[..., 0], probes[..., 2])).clip(0)
    sines = horizon_sines(height_map, probes, has_land > 0)
    sines = gaussian_filter(fill_gaps(sines, has_land), (0.4, 0.5, 0), mode="wrap")
    openness = (1 - sines**2).mean(axis=-1).repeat(2, axis=1)  # the share of the sky's light that arrives

    distances = np.linalg.norm(positions - (0, landscape.eye_height, 0), axis=-1)
    air_mass = distances * mist(positions[..., 1] - landscape.floor)
    return {
        "land_albedo": fill_gaps(np.sqrt(albedos), opacity),
        "land_normal": fill_gaps(0.5 + 0.5 * normals, opacity),
        "land_shape": np.dstack([opacity, openness, fill_gaps(encode_distance(air_mass)[..., None], opacity)]),
        **{f"horizon_{index:02}": np.sqrt(sines[..., index]) for index in range(panorama.HORIZON_AZIMUTHS)},
    }


def _render_sector(landscape: Landscape, sector: int, height_map: HeightMap) -> GBuffer:
    """The ground, and then the plants by a depth test. Their points also go into the height map."""
    first_column = sector * COLUMNS
    buffer = _render_ground(landscape, (first_column + np.arange(COLUMNS) + 0.5) / SAMPLES_PER_RADIAN)
    positions, normals, albedos = (values.reshape(-1, 3) for values in buffer[:3])
    opacity = buffer.opacity.reshape(-1)
    depths = np.where(opacity > 0, np.hypot(positions[:, 0], positions[:, 2]), np.inf)
    for points in _points_in_sector(landscape, sector):
        height_map.raise_to(points.positions)
        x, y, z = points.positions.T
        radii = np.hypot(x, z)
        columns = (np.arctan2(x, -z) % (2 * np.pi) * SAMPLES_PER_RADIAN).astype(int) - first_column
        rows = (SUPERSAMPLING * panorama.row_of_elevation(np.arctan2(y - landscape.eye_height, radii))).astype(int)
        inside = np.flatnonzero((columns >= 0) & (columns < COLUMNS) & (rows >= 0) & (rows < ROWS))
        samples = rows[inside] * COLUMNS + columns[inside]
        np.minimum.at(depths, samples, radii[inside])
        is_nearest = depths[samples] == radii[inside]
        samples, nearest = samples[is_nearest], inside[is_nearest]
        positions[samples], normals[samples], albedos[samples] = (values[nearest] for values in points)
        opacity[samples] = 1
    return buffer


def _render_ground(landscape: Landscape, azimuths: Array) -> GBuffer:
    """Along a column, a row shows the first point of the profile that rises to its elevation."""
    sines, cosines = np.sin(azimuths), np.cos(azimuths)
    profiles = landscape.height_at(np.outer(sines, GROUND_RADII), np.outer(-cosines, GROUND_RADII))
    skylines = np.maximum.accumulate(np.arctan2(profiles - landscape.eye_height, GROUND_RADII), axis=1)
    elevations = panorama.elevation_of_row((np.arange(ROWS) + 0.5) / SUPERSAMPLING)
    radii = np.column_stack([np.interp(elevations, skyline, GROUND_RADII) for skyline in skylines])
    is_ground = elevations[:, None] < skylines[:, -1]

    x, z = (radii * sines)[is_ground], (-radii * cosines)[is_ground]
    heights = landscape.height_at(x, z)
    step = 0.01 * radii[is_ground]
    falls = [heights - landscape.height_at(x + step, z), step, heights - landscape.height_at(x, z + step)]
    surface = landscape.surface_at(x, z)
    positions, normals, albedos = np.zeros((3, ROWS, COLUMNS, 3))
    buffer = GBuffer(positions, normals, albedos, np.zeros((ROWS, COLUMNS)))
    buffer.positions[is_ground] = np.column_stack([x, heights, z])
    buffer.normals[is_ground] = (falls / np.linalg.norm(falls, axis=0)).T
    buffer.albedos[is_ground] = surface[:, :3]
    buffer.opacity[is_ground] = surface[:, 3]
    return buffer


def _points_in_sector(landscape: Landscape, sector: int) -> Iterator[Points]:
    half_width = np.pi / SECTORS
    for plants in landscape.plants:
        x, _, z = plants.roots.T
        angular_heights = plants.heights / np.hypot(x, z)
        off_center = (np.arctan2(x, -z) - (2 * sector + 1) * half_width + np.pi) % (2 * np.pi) - np.pi
        may_overlap = abs(off_center) < half_width + 1.5 * angular_heights
        yield from points_of(plants, angular_heights * SAMPLES_PER_RADIAN, may_overlap)


def _resolve(samples: GBuffer) -> GBuffer:
    """Average each texel's samples. Its position is that of the highest, since a mean could lie inside a crown."""

    def by_texel(values: Array) -> Array:
        blocks = values.reshape(panorama.LAND_ROWS, SUPERSAMPLING, -1, SUPERSAMPLING, values.shape[-1])
        return blocks.swapaxes(1, 2).reshape(*blocks.shape[:3:2], SUPERSAMPLING**2, -1).astype(np.float32)

    weights = by_texel(samples.opacity[..., None])
    totals = weights.sum(axis=2)
    normals, albedos = ((by_texel(values) * weights).sum(axis=2) / totals.clip(1e-6) for values in samples[1:3])
    positions = by_texel(samples.positions)
    highest = np.where(weights > 0, positions[..., 1:2], -np.inf).argmax(axis=2, keepdims=True)
    return GBuffer(
        np.take_along_axis(positions, highest, 2)[:, :, 0], normals, albedos, totals[..., 0] / SUPERSAMPLING**2
    )
