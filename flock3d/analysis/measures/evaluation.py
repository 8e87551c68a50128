"""Computing the measures of a frame or of snapshots."""

import numpy as np

from flock3d.analysis.measures.definition import Category, Measure
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.analysis.measures.table import MEASURES, Metrics, measure_names
from flock3d.analysis.snapshots import Snapshots
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.view import Measures
from flock3d.sim.frame import Frame


def measure(
    frame: Frame, *, species: str | None = None, linking_distance: float | None = None, shape: bool | None = None
) -> Metrics:
    """Measure a frame. `species`, `linking_distance` (m) and `shape` override the scene's table `measures`."""
    if not isinstance(frame, Frame):
        raise Flock3DError(f"measure needs a frame, such as sim.frame, not a {type(frame).__name__}")
    if species not in (None, ALL, *frame.species):
        raise Flock3DError(f"there is no species {species!r} to measure; this frame has {', '.join(frame.species)}")
    settings = override(frame.scene.measures, species=species, linking_distance=linking_distance, shape=shape)
    return Metrics(**measure_frame(frame, settings))  # type: ignore[arg-type]  # the counts are ints


def measure_frame(frame: Frame, settings: Measures | None = None) -> dict[str, float]:
    """The measures that `settings` ask for, by name. The default is the frame's own settings."""
    settings = settings or frame.scene.measures
    series = measure_snapshots(Snapshots.from_frame(frame, settings.species), settings, hunting=True, derived=True)
    return {name: _as_python_number(MEASURES[name], value) for name, (value,) in series.items()}


def measure_snapshots(
    snapshots: Snapshots, settings: Measures, hunting: bool = False, derived: bool = False
) -> dict[str, Scalars]:
    """Each measure at every time, (T,), with NaN where there are too few birds for it."""
    inputs = MeasureInputs(snapshots, settings)
    return {name: _evaluate(MEASURES[name], inputs) for name in measure_names(settings.shape, hunting, derived)}


def override(settings: Measures, **overrides: object) -> Measures:
    """A checked copy of `settings`, with the overrides that are not None."""
    return with_changes(settings, {key: value for key, value in overrides.items() if value is not None})


def _evaluate(measure: Measure, inputs: MeasureInputs) -> Scalars:
    """Only the hunters' totals are defined at a time with no birds, so no other measure has to handle that case."""
    if measure.category is Category.HUNTING:
        return measure.compute(inputs)
    has_birds = inputs.snapshots.counts > 0
    if not has_birds.any():
        return np.full(len(has_birds), np.nan)
    return np.where(has_birds, measure.compute(inputs), np.nan)


def _as_python_number(measure: Measure, value: float) -> float:
    return int(value) if measure.is_count and not np.isnan(value) else float(value)
