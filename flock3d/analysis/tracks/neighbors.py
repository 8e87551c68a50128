"""The position of each animal's nearest neighbour, in the animal's own axes."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from flock3d.analysis.plots import subplots
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.body_axes import to_body_axes
from flock3d.analysis.tracks.dataset import Dataset, animal_ids
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.image import AxesImage


class MapView(NamedTuple):
    x_label: str
    xs: Scalars  # (R,) m; NaN where unknown
    y_label: str
    ys: Scalars
    marker: str  # it points the way that the animal heads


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
    views = map_views(table[["ahead", "left", "above"]].to_numpy(), reach)
    with subplots(len(views), size=(4.6, 3.7)) as (figure, all_axes):
        for axes, view in zip(all_axes, views, strict=True):
            image = draw_map(axes, view, reach, map_bins(len(table)), units)
            figure.colorbar(image, label="samples with the nearest neighbour there")
    return figure


def map_views(neighbors: Rows, reach: float) -> list[MapView]:
    """`neighbors`, (R, 3) m, are how far each lies ahead, to the left and above."""
    ahead, left, above = neighbors.T
    views = [MapView("right", -left, "ahead", ahead, "^")]
    if (np.abs(above) > 1e-6 * reach).any():
        views.append(MapView("ahead", ahead, "above", above, ">"))
    return views


def map_bins(sample_count: int) -> int:
    """Along each side. It is odd, so that one bin is centred on the animal."""
    return int(np.clip(sample_count**0.5 / 3, 9, 41)) | 1


def draw_map(axes: "Axes", view: MapView, reach: float, bins: int, units: Units, weight: float = 1) -> "AxesImage":
    """Draw the counts within `reach` of the animal, m. Each sample counts as `weight`."""
    is_known = np.isfinite(view.xs + view.ys)
    counts, *_ = np.histogram2d(view.xs[is_known], view.ys[is_known], bins, [[-reach, reach]] * 2)
    # An image, since viewers draw seams between the cells of a vector mesh.
    image = axes.imshow(weight * counts.T, origin="lower", extent=(-reach, reach, -reach, reach), interpolation="none")
    axes.plot(0, 0, view.marker, color="white", markeredgecolor="black", markersize=9)
    axes.set(xlabel=f"{view.x_label}, {units.length}", ylabel=f"{view.y_label}, {units.length}", aspect="equal")
    return image
