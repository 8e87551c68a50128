"""Time series of the measures, for one flock or two side by side, and their CSV file and plot."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from flock3d.analysis.measures.evaluation import measure_frame
from flock3d.analysis.measures.observables import check_distinct, evaluate
from flock3d.analysis.measures.table import (
    COUNT_MEASURES,
    HUNTING_MEASURES,
    SHAPE_MEASURES,
    TABULATED_MEASURES,
    measure_names,
)
from flock3d.analysis.plots import plot_curves
from flock3d.behaviors.observables import registered_observables
from flock3d.core.errors import Flock3DError
from flock3d.core.files.csv_output import csv_writer
from flock3d.core.files.writing import atomic_write
from flock3d.geometry.vectors import Scalars
from flock3d.scene.files.storage import scene_text
from flock3d.scene.labels import side_names
from flock3d.scene.settings import Scene
from flock3d.scene.usage import may_have_hunters
from flock3d.sim.frame import Frame, Units, sides

SI_UNITS = Units()
COLUMN_PREFIXES = ("", "second_")  # for each side of a comparison


class Sample(NamedTuple):
    """The measures at one time."""

    time: float  # s
    sides: tuple[dict[str, float], ...]  # by name, for the flock and for any second flock; NaN where undefined
    errors: tuple[tuple[str, str], ...] = ()  # the name and message of each observable that failed, and so has no value

    @classmethod
    def of(cls, frame: Frame) -> "Sample":
        values = [measure_frame(side) for side in sides(frame)]
        errors = {}
        for name, observable in registered_observables().items():
            for side_values, side in zip(values, sides(frame), strict=True):
                try:
                    side_values[name] = evaluate(observable, side)
                except Flock3DError as error:
                    errors[name] = str(error)
        return cls(round(frame.time, 9), tuple(values), tuple(errors.items()))

    def checked(self) -> "Sample":
        """Itself, unless an observable failed."""
        if self.errors:
            _, message = self.errors[0]
            raise Flock3DError(message)
        return self

    def without(self, names: list[str]) -> "Sample":
        kept = ({name: value for name, value in side.items() if name not in names} for side in self.sides)
        return Sample(self.time, tuple(kept))

    def value(self, name: str, side: int) -> float | None:
        """The value of a measure, or None if it is undefined or was not measured."""
        if side >= len(self.sides):
            return None
        value = self.sides[side].get(name, np.nan)
        if np.isnan(value):
            return None
        return int(value) if name in COUNT_MEASURES else value


def curve(samples: list[Sample], name: str, side: int) -> Scalars:
    """(T,): one measure in each sample, with NaN where it has no value."""
    return np.array([sample.value(name, side) for sample in samples], float)


@contextmanager
def curves_writer(
    scene: Scene, table: Path | None, plot: Path | None, units: Units = SI_UNITS
) -> Iterator[list[Sample]]:
    """Yield a list of samples to fill, and write it on exit. A file that cannot be written fails on entry."""
    samples: list[Sample] = []
    observables = list(registered_observables())
    if scene.compare.enabled:
        check_distinct([prefix + name for prefix in COLUMN_PREFIXES for name in (*TABULATED_MEASURES, *observables)])
    with ExitStack() as files:
        write_rows = files.enter_context(csv_writer(table, scene_text(scene, table))) if table else None
        plot_draft = files.enter_context(atomic_write(plot)) if plot else None
        yield samples

        side_count = max((len(sample.sides) for sample in samples), default=1)
        has_shape = any(name in sample.sides[0] for sample in samples for name in SHAPE_MEASURES)
        names = measure_names(has_shape)
        hunting_names = HUNTING_MEASURES if _has_hunting(scene, samples) else []
        blocks = [names, hunting_names, observables]
        if write_rows:
            write_rows(_csv_rows(samples, blocks, side_count))
        if plot_draft:
            times = [sample.time for sample in samples]
            curves = {
                name: [curve(samples, name, side) for side in range(side_count)] for block in blocks for name in block
            }
            plot_curves(times, curves, side_names(scene) if side_count > 1 else (), units).savefig(plot_draft)


def _has_hunting(scene: Scene, samples: list[Sample]) -> bool:
    """Recorded tracks have no strikes, even if their scene has hunters."""
    if may_have_hunters(scene) and not scene.tracks.file:
        return True
    return any(side.get(name) for sample in samples for side in sample.sides for name in HUNTING_MEASURES)


def _csv_rows(samples: list[Sample], blocks: list[list[str]], side_count: int) -> Iterator[Iterable[object]]:
    """The header and a row for each sample. Each block of measures is repeated for each side."""
    columns = [(name, side) for names in blocks for side in range(side_count) for name in names]
    yield ["t", *(COLUMN_PREFIXES[side] + name for name, side in columns)]
    for sample in samples:
        yield [sample.time, *(sample.value(name, side) for name, side in columns)]
