"""The measures at each time of the tracks."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from flock3d.analysis.measures.evaluation import measure_snapshots, override
from flock3d.analysis.measures.observables import evaluate
from flock3d.analysis.plots import plot_curves
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.behaviors.observables import registered_observables
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def tabulate(
    dataset: Dataset,
    *,
    species: str | None = None,
    linking_distance: float | None = None,
    collision_distance: float | None = None,
    shape: bool | None = None,
) -> pd.DataFrame:
    """A row for each time, as in the metrics CSV."""
    overrides = {"linking_distance": linking_distance, "collision_distance": collision_distance}
    # Every row has the same columns, even if an event switches `shape` on or off.
    shape = override(dataset.scene.measures, shape=shape, **overrides).shape
    parts = [
        measure_snapshots(snapshots, override(settings, shape=shape, **overrides))
        for snapshots, settings in dataset.chunks_with_settings(species)
    ]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    arrays = dataset.arrays
    if shape and arrays.earth_center is not None:  # on the globe, no one axis is vertical
        columns["tilt"][:] = np.nan
    observed = _evaluate_observables(dataset, {"species": species, "shape": shape, **overrides})
    return pd.DataFrame({"t": arrays.file_times(arrays.sample_times)} | columns | observed)


def _evaluate_observables(dataset: Dataset, overrides: dict[str, Any]) -> dict[str, list[float]]:
    observables = registered_observables()
    columns: dict[str, list[float]] = {name: [] for name in observables}
    for time in dataset.arrays.sample_times if observables else ():
        frame = dataset.frame_at(time)
        scene = frame.scene.model_copy(update={"measures": override(frame.scene.measures, **overrides)})
        for name, observable in observables.items():
            columns[name].append(evaluate(observable, replace(frame, scene=scene)))
        dataset.progress(time / (dataset.arrays.duration or 1))
    return columns


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    curves = {name: [table[name]] for name in table.columns.drop("t")}
    return plot_curves(table["t"], curves, (), units)
