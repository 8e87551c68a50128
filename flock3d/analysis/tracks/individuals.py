"""Each animal's means over time: its speed, its place in the group, and by how long it leads turns."""

import logging
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from flock3d.analysis.leadership import find_delays, mean_leads
from flock3d.analysis.plots import subplots
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.body_axes import to_body_axes, unit_or_nan
from flock3d.analysis.tracks.dataset import Dataset, animal_ids
from flock3d.analysis.tracks.labels import MAX_LABELED_ANIMALS, short_label
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)


def tabulate(dataset: Dataset, *, species: str | None = None) -> pd.DataFrame:
    """A row for each animal of the species, indexed by `id`."""
    columns = _means_by_animal(dataset, species)
    animal_count = len(dataset.arrays.ids)
    try:
        columns["lead"] = mean_leads(find_delays(dataset.chunks(species), dataset.arrays), animal_count)
    except Flock3DError as error:  # the tracks are too large for the search
        log.warning("`lead` is left empty: %s.", error)
        columns["lead"] = np.full(animal_count, np.nan)
    table = pd.DataFrame(columns, pd.Index(animal_ids(dataset.arrays), name="id"))
    return table[table["samples"] > 0]


def _means_by_animal(dataset: Dataset, species: str | None) -> dict[str, Scalars]:
    """Each column is (B,), and leaves undefined values out of its means."""
    animal_count = len(dataset.arrays.ids)
    samples = np.zeros(animal_count, int)
    sums: dict[str, Scalars] = defaultdict(lambda: np.zeros(animal_count))
    counts: dict[str, Scalars] = defaultdict(lambda: np.zeros(animal_count))
    for snapshots in dataset.chunks(species):
        samples += np.bincount(snapshots.animals, minlength=animal_count)
        for name, values in _row_values(snapshots).items():
            is_finite = np.isfinite(values)
            sums[name] += np.bincount(snapshots.animals[is_finite], values[is_finite], animal_count)
            counts[name] += np.bincount(snapshots.animals[is_finite], minlength=animal_count)
    means = {name: sums[name] / np.where(counts[name], counts[name], np.nan) for name in sums}
    return {"samples": samples} | means


def _row_values(snapshots: Snapshots) -> dict[str, Scalars]:
    """Each is (R,). A place is relative to the centroid and the mean heading, so a lone animal has none."""
    has_company = snapshots.counts[snapshots.time_indices] > 1
    offsets = np.where(has_company[:, None], snapshots.offsets, np.nan)
    group_headings = unit_or_nan(snapshots.means(snapshots.headings))[snapshots.time_indices]
    return {
        "speed": snapshots.speeds,
        "nearest": snapshots.proximity.distances(1)[:, 0],
        "from_center": np.linalg.norm(offsets, axis=1),
        **to_body_axes(offsets, group_headings, snapshots.verticals),
    }


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    """The mean speeds, and the mean places seen from above."""
    is_labeled = len(table) <= MAX_LABELED_ANIMALS
    with subplots(2, size=(4.4, 3.8)) as (figure, (speeds, places)):
        if is_labeled:
            speeds.barh(range(len(table)), table["speed"], tick_label=[short_label(name) for name in table.index])
            speeds.invert_yaxis()
        else:
            speeds.hist(table["speed"].dropna(), 25)
        speeds.set(xlabel=f"mean speed, {units.speed}", ylabel="" if is_labeled else "animals")

        places.plot(0, 0, "+", color="0.5")
        places.plot(-table["left"], table["ahead"], "o", markersize=5 if is_labeled else 2)
        if is_labeled:
            for name, row in table.dropna(subset=["left"]).iterrows():
                point = (-row["left"], row["ahead"])
                places.annotate(short_label(name), point, (4, 3), textcoords="offset points", fontsize=8)
        places.set(xlabel=f"right of the centre, {units.length}", ylabel=f"ahead of it, {units.length}")
        places.set_aspect("equal", "datalim")
    return figure
