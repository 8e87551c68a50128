"""The position of each animal's nearest neighbour, in the animal's own axes."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from flock3d.analysis.plots import subplots
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.body_axes import to_body_axes
from flock3d.analysis.tracks.dataset import Dataset, animal_ids
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def tabulate(dataset: Dataset, *, species: str | None = None) -> pd.DataFrame:
    """A row for each moving animal at each time that it has a neighbour."""
    parts = [_nearest_neighbors(snapshots) for snapshots in dataset.chunks(species)]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    ids = animal_ids(dataset.arrays)
    columns["t"] = dataset.arrays.file_times(columns["t"])
    columns["id"] = ids[columns["id"]]
    columns["neighbor"] = ids[columns["neighbor"]]
    return pd.DataFrame(columns)


def _nearest_neighbors(snapshots: Snapshots) -> dict[str, Scalars]:
    distances = snapshots.proximity.distances(1)[:, 0]
    rows = np.flatnonzero(np.isfinite(distances) & (snapshots.speeds > 0))
    neighbor_rows = snapshots.proximity.nearest_indices()[rows]
    offsets = snapshots.box.minimum_image((snapshots.positions[neighbor_rows] - snapshots.positions[rows]).T).T
    return {
        "t": snapshots.times[snapshots.time_indices[rows]],
        "id": snapshots.animals[rows],
        "neighbor": snapshots.animals[neighbor_rows],
        "distance": distances[rows],
        **to_body_axes(offsets, snapshots.headings[rows], snapshots.verticals[rows]),
    }


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    """2D histograms with the animal at the centre: from above and, unless the tracks are flat, from the side."""
    reach = 1.1 * float(table["distance"].quantile(0.9)) if table["distance"].any() else 1.0
    # Each view's x label and values, its y label and values, and a marker that points the way the animal heads.
    views = [("right", -table["left"], "ahead", table["ahead"], "^")]
    if table["above"].abs().max() > 1e-6 * reach:
        views.append(("ahead", table["ahead"], "above", table["above"], ">"))
    bins = int(np.clip(len(table) ** 0.5 / 3, 9, 41)) | 1  # odd, so that one bin is centred on the animal
    with subplots(len(views), size=(4.6, 3.7)) as (figure, all_axes):
        for axes, (x_label, xs, y_label, ys, marker) in zip(all_axes, views, strict=True):
            is_known = xs.notna() & ys.notna()
            counts, *_ = np.histogram2d(xs[is_known], ys[is_known], bins, [[-reach, reach]] * 2)
            # An image, since viewers draw seams between the cells of a vector mesh.
            image = axes.imshow(counts.T, origin="lower", extent=(-reach, reach, -reach, reach), interpolation="none")
            figure.colorbar(image, label="samples with the nearest neighbour there")
            axes.plot(0, 0, marker, color="white", markeredgecolor="black", markersize=9)
            axes.set(xlabel=f"{x_label}, {units.length}", ylabel=f"{y_label}, {units.length}", aspect="equal")
    return figure
