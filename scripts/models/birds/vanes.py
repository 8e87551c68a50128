"""Flat pieces of a fan, with their texture coordinates: single feathers, and sheets that picture many."""

from typing import NamedTuple

import numpy as np

from scripts.models.birds import atlas, fans
from scripts.models.birds.anatomy import UPPER, Fan
from scripts.models.model import Array

TIP_LIFT = 0.0012  # wingspans, of a covert above the row behind it
THICKNESS = 0.0009  # wingspans, between the two sides
# A feather lies like a roof tile, with its outer edge on the next. The heights of its edges and its shaft:
TILE_HEIGHTS = np.array([-0.0009, 0.0005, 0.0008])


class Vane(NamedTuple):
    """A grid of V vertices."""

    points: Array  # (V, 2) x and z, when it is spread
    uvs: Array  # (V, 2)
    faces: Array  # (F, 3)
    spans: Array  # (V,) of its shaft, in the fan
    chords: Array  # (V,)
    offsets: Array  # (V,) from its shaft, toward the outer vane
    heights: Array  # (V,) above the fan's surface


def feather_vane(feather: fans.Feather, cell: atlas.Region, side: int, is_fine: bool, height: float = 0.0) -> Vane:
    """A fine one has a rounder tip, and its upper side is ridged along the shaft."""
    heights = TILE_HEIGHTS if is_fine and side == UPPER else TILE_HEIGHTS[::2] - THICKNESS * side
    feather = feather if is_fine else feather._replace(outline=feather.outline[[0, 1, -3, -1]])
    grid = feather.grid(len(heights))
    sheet = feather.root + grid @ feather.axes
    along, across = grid.reshape(-1, 2).T
    return Vane(
        points=sheet.reshape(-1, 2),
        uvs=cell.to_atlas(np.column_stack([across + 0.5, along])),
        faces=fans.sheet_faces(sheet, side),
        spans=np.full(len(along), feather.span),
        chords=np.interp(along, (0, 1), feather.chords),
        offsets=across * feather.width,
        heights=height + np.outer(feather.outline[:, 1], heights).ravel() + TIP_LIFT * along**2 * (height > 0),
    )


def sheet_vane(fan: Fan, spans: Array, chords: Array, region: atlas.Region, side: int, heights: Array) -> Vane:
    """`heights` has one for each chord."""
    spans, chords, heights = np.broadcast_arrays(spans.reshape(len(spans), -1), chords, heights)
    sheet = fans.place(fan, spans, chords)
    points = sheet.reshape(-1, 2)
    corner, size = fans.bounds(fan)
    uvs = region.to_atlas((points - corner) / size)
    faces = fans.sheet_faces(sheet, side)
    return Vane(points, uvs, faces, spans.ravel(), chords.ravel(), np.zeros(len(points)), heights.ravel())
