"""The Voronoi diagram on a torus, from the sites and those of their periodic images that can touch them.

Images at most one period away always suffice. But there are 26 of each site in three dimensions, so few are used.
"""

import itertools

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.geometry.voronoi.diagram import Chain, Diagram, diagram_of

# By dimension, in mean spacings: the depth of images that an even flock rarely needs more than. It affects only speed.
FIRST_MARGIN = {1: 1.0, 2: 4.5, 3: 3.0}


class _Padded:
    """The sites, followed by some of their images."""

    def __init__(self, sites: Vectors, rounding: Scalars, period: Scalars, crosses: Mask) -> None:
        """`crosses` is (2, D, S): whether a site may have neighbours beyond the low face, and the high one."""
        self._count = sites.shape[1]
        originals, images, image_rounding = [], [], []
        period_rounding = np.spacing(period.astype(np.float32)) / 2
        for shift in itertools.product((0, 1, -1), repeat=len(period)):
            # A site that touches an image beyond the low face has its own image beyond the high one.
            conditions = [crosses[int(step < 0), axis] for axis, step in enumerate(shift) if step]
            chosen = np.flatnonzero(np.logical_and.reduce([np.ones(self._count, bool), *conditions]))
            originals.append(chosen)
            images.append(sites[:, chosen] + np.multiply(shift, period)[:, None])
            image_rounding.append(rounding[chosen] + np.linalg.norm(shift * period_rounding))
        self._original = np.concatenate(originals)
        self._diagram = diagram_of(np.hstack(images), np.concatenate(image_rounding), self._count)
        self.cell_of = self._diagram.cell_of[: self._count]

    def edges(self) -> Indices:
        return self.cell_of[self._original[self._diagram.edges()]]

    def may_cross(self, period: Scalars) -> Mask:
        """As `crosses`. More images only shrink the union of a site's spheres, which holds all its neighbours."""
        diagram = self._diagram
        if isinstance(diagram, Chain) or diagram.dimensions < len(period):
            return np.ones((2, len(period), self._count), bool)
        low, high = (corner[:, : self._count] for corner in diagram.reach())
        return np.array([low <= 0, high >= period[:, None]])


def with_seams_in_gaps(points: Vectors, period: Scalars) -> Vectors:
    """Translate and wrap points, (D, N), so that each seam is in the middle of the widest gap, where it cuts least."""
    period = period[:, None]
    ordered = np.sort(points % period, axis=1)
    gaps = np.diff(ordered, append=ordered[:, :1] + period)
    seams = np.take_along_axis(ordered + gaps / 2, gaps.argmax(axis=1, keepdims=True), axis=1)
    wrapped: Vectors = (points % period - seams) % period
    return wrapped


def periodic_diagram(sites: Vectors, rounding: Scalars, period: Scalars) -> Diagram:
    """`sites` is (D, S), from 0 up to the period, (D,). Try the images near the box, and then all that may matter."""
    dimensions, count = sites.shape
    margin = FIRST_MARGIN[dimensions] * (period.prod() / count) ** (1 / dimensions)
    is_near = np.array([sites < margin, sites > period[:, None] - margin])
    first = _Padded(sites, rounding, period, is_near)
    may_cross = first.may_cross(period)
    return _Padded(sites, rounding, period, may_cross) if (may_cross & ~is_near).any() else first
