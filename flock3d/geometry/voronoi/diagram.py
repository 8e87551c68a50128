"""The Voronoi diagram of distinct sites in unbounded space, found in as many dimensions as they span."""

from typing import Protocol

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.geometry.voronoi.triangulation import Triangulation


class Diagram(Protocol):
    @property
    def cell_of(self) -> Indices:
        """The site that stands for each, (S,): itself, unless double precision cannot tell it from another."""

    def edges(self) -> Indices:
        """The pairs of cells that share a face, (2, E)."""


class Chain:
    """Collinear sites, each of which touches the next."""

    def __init__(self, coordinates: Scalars) -> None:
        self._order = np.argsort(coordinates, kind="stable")
        self.cell_of = np.arange(len(coordinates))

    def edges(self) -> Indices:
        return np.array([self._order[:-1], self._order[1:]])


def diagram_of(sites: Vectors, rounding: Scalars, wanted: int | None = None) -> Chain | Triangulation:
    """`sites` is (D, S), and `rounding`, (S,), bounds the error of each. Only the first `wanted` need their edges."""
    if sites.shape[1] <= 2:
        return Chain(np.arange(sites.shape[1]))
    centered = sites - sites.mean(axis=1, keepdims=True)
    principal_axes = np.linalg.svd(centered, full_matrices=False).U
    coordinates = principal_axes.T @ centered
    is_spanned = _exceed_rounding(coordinates, rounding)
    if is_spanned.sum() <= 1:
        return Chain(coordinates[0])
    spans_all = is_spanned.sum() == len(sites)
    return Triangulation(sites if spans_all else coordinates[is_spanned], rounding, wanted)


def _exceed_rounding(coordinates: Vectors, rounding: Scalars) -> Mask:
    """For each axis, whether a site is further along it than its own error and that of the fit explain."""
    exceed: Mask = (abs(coordinates) > rounding + np.median(rounding)).any(axis=1)
    return exceed
