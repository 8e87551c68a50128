"""The feathers of a wing or a tail, laid out flat.

A place in a fan is its `span`, from 0 at the body to 1 at the outermost feather, and its `chord`: 0 on the leading
edge, 1 where the coverts end, and 2 at the tips of the flight feathers.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator

from flock3d.geometry.mesh import grid_faces
from scripts.models.birds.anatomy import UPPER, Fan
from scripts.models.model import Array, Points

COVERT_OVERLAP = 0.5  # of the length of each flight feather
# Fractions of a feather's length, and of its width there.
FLIGHT_OUTLINE = np.array([(0, 0.6), (0.36, 1), (0.64, 0.96), (0.84, 0.8), (0.95, 0.52), (1, 0.14)])
COVERT_OUTLINE = np.array([(0, 0.8), (0.62, 1), (0.88, 0.72), (1, 0.2)])
# From the greater coverts to the least: the chord at their tips, and how many there are to a flight feather.
COVERT_ROWS = ((1.0, 0.9), (0.64, 1.0), (0.44, 1.6), (0.29, 2.1), (0.15, 2.6))


class Feather(NamedTuple):
    span: float
    chords: tuple[float, float]  # of its root and its tip
    root: Array  # (x, z)
    tip: Array
    width: float
    outline: Array

    @property
    def axes(self) -> Array:
        """The rows run from its root to its tip, and across its width toward the outer vane."""
        shaft = self.tip - self.root
        return np.array([shaft, np.array([-shaft[1], shaft[0]]) / np.linalg.norm(shaft) * self.width])

    def grid(self, columns: int) -> Array:
        """Its vertices, (rows, columns, 2), as fractions of its axes."""
        along, widths = self.outline.T
        across = np.outer(widths, np.linspace(-0.5, 0.5, columns))
        return np.stack(np.broadcast_arrays(along[:, None], across), axis=-1)


def flight_feathers(fan: Fan) -> list[Feather]:
    """From the body outward. Seen from above, each overlaps the next."""
    return [
        Feather(span, (0.2, 2.0), _along(fan.roots, span), _along(fan.tips, span), fan.width, FLIGHT_OUTLINE)
        for span in np.linspace(0, 1, fan.feathers)
    ]


def coverts(fan: Fan, row: int) -> list[Feather]:
    rng = np.random.default_rng(row)
    reach, density = COVERT_ROWS[row]
    feathers = []
    for span in np.linspace(0, 0.97, round(density * fan.feathers)):
        chords = (max(0.8 * reach - 0.42, 0), reach * rng.uniform(0.96, 1.04))
        root, tip = place(fan, np.array(span), np.array(chords))
        feathers.append(Feather(span, chords, root, tip, 0.62 * fan.width / density, COVERT_OUTLINE))
    return feathers


def place(fan: Fan, spans: Array, chords: Array) -> Array:
    """Points (x, z)."""
    front, roots, tips = (_along(points, spans) for points in (fan.front, fan.roots, fan.tips))
    edge = roots + COVERT_OVERLAP * (tips - roots)
    points: Array = (
        front + chords.clip(max=1)[..., None] * (edge - front) + (chords - 1).clip(0)[..., None] * (tips - edge)
    )
    return points


def bounds(fan: Fan) -> tuple[Array, Array]:
    """The least x and z of what its region of the atlas shows, and its size."""
    outline = np.array([*fan.front, *fan.tips])
    return outline.min(axis=0) - fan.width / 2, np.ptp(outline, axis=0) + fan.width


def sheet_faces(sheet: Array, side: int) -> Array:
    """The triangles of a grid of points (x, z), wound to face up on the upper side and down on the lower."""
    faces = grid_faces(*sheet.shape[:2])
    points = sheet.reshape(-1, 2)
    first, second = (points[faces[:, corner]] - points[faces[:, 0]] for corner in (1, 2))
    faces_up = np.sum(first[:, 1] * second[:, 0] - first[:, 0] * second[:, 1]) > 0
    return faces if faces_up == (side == UPPER) else faces[:, ::-1]


def _along(points: Points, spans: Array | float) -> Array:
    on_curve: Array = _curve(points)(spans)
    return on_curve


@cache
def _curve(points: Points) -> PchipInterpolator:
    return PchipInterpolator(np.linspace(0, 1, len(points)), points)
