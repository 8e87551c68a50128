"""Where animals are, as seen from one another and from their group."""

from collections.abc import Iterable

import numpy as np

from flock3d.analysis.snapshots import Snapshots
from flock3d.geometry.vectors import Rows, Scalars

Columns = dict[str, Scalars]
SIDES = ("ahead", "left", "above")


def seen_along(headings: Rows, verticals: Rows, offsets: Rows) -> Columns:
    """Each offset in the axes of something with that heading and level wings. Straight up or down, it has no left."""
    left = _unit(np.cross(verticals, headings))
    axes = (headings, left, np.cross(headings, left))
    return {name: (offsets * axis).sum(axis=1) for name, axis in zip(SIDES, axes, strict=True)}


def nearest_neighbors(chunks: Iterable[Snapshots]) -> Columns:
    """A row for each moving animal at each time that it has a neighbour."""
    parts = []
    for shots in chunks:
        distances, others = shots.crowd.distances(1)[:, 0], shots.crowd.nearest_others()
        rows = np.flatnonzero(np.isfinite(distances) & (shots.speeds > 0))
        offsets = shots.box.minimum_image((shots.positions[others[rows]] - shots.positions[rows]).T).T
        who = {"t": shots.times[shots.moments[rows]], "id": shots.owners[rows], "neighbor": shots.owners[others[rows]]}
        sides = seen_along(shots.headings[rows], shots.verticals[rows], offsets)
        parts.append(who | {"distance": distances[rows]} | sides)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def places_in_group(chunks: Iterable[Snapshots], animals: int) -> Columns:
    """Each animal's means. Its place is from the centroid of all, in the axes of their mean heading."""
    sums: dict[str, Scalars] = {}
    samples = np.zeros(animals, int)
    for shots in chunks:
        in_company = np.where(shots.counts[shots.moments] > 1, 1, np.nan)
        course = _unit(shots.means(shots.headings))[shots.moments]
        values = {"speed": shots.speeds, "nearest": shots.crowd.distances(1)[:, 0]}
        values["from_center"] = np.linalg.norm(shots.offsets, axis=1) * in_company
        values |= seen_along(course, shots.verticals, shots.offsets * in_company[:, None])
        samples += np.bincount(shots.owners, minlength=animals)
        for name, each in values.items():
            known = np.isfinite(each)
            totals = [np.bincount(shots.owners[known], weights, animals) for weights in (each[known], None)]
            sums[name] = sums.get(name, 0) + np.array(totals)
    return {"samples": samples} | {
        name: total / np.where(count, count, np.nan) for name, (total, count) in sums.items()
    }


def _unit(vectors: Rows) -> Rows:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units: Rows = vectors / np.where(lengths > 1e-9, lengths, np.nan)
    return units
