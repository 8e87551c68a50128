"""Measures over time, of one flock or of two side by side, and writing them as a table and a plot."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from flock3d.analysis.metrics import COUNTS, OF_HUNTING, measure_names, measured
from flock3d.core.files import csv_table, replacing
from flock3d.geometry.vectors import Scalars
from flock3d.scene.effects import has_hunters
from flock3d.scene.files.storage import scene_text
from flock3d.scene.labels import side_names
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Units, sides

METRIC = Units()


class Sample(NamedTuple):
    time: float  # s
    sides: tuple[dict[str, float], ...]  # of the flock, and of any second one; NaN for what is undefined

    @classmethod
    def of(cls, frame: Frame) -> "Sample":
        return cls(round(frame.time, 9), tuple(map(measured, sides(frame))))

    def without(self, names: list[str]) -> "Sample":
        return Sample(self.time, tuple({name: side[name] for name in side if name not in names} for side in self.sides))

    def value(self, name: str, side: int) -> float | None:
        """None if it was not measured, or is undefined."""
        value = self.sides[side].get(name, np.nan) if side < len(self.sides) else np.nan
        return None if np.isnan(value) else int(value) if name in COUNTS else value


def curve(samples: list[Sample], name: str, side: int) -> Scalars:
    """NaN where it was not measured."""
    return np.array([sample.value(name, side) for sample in samples], float)


@contextmanager
def curves_written(
    scene: Scene, table: Path | None, plot: Path | None, units: Units = METRIC
) -> Iterator[list[Sample]]:
    """Yield a list to fill. A file that cannot be written is refused first, and the files are written last."""
    samples: list[Sample] = []
    with ExitStack() as files:
        write_rows = files.enter_context(csv_table(table, scene_text(scene, table))) if table else None
        draft = files.enter_context(replacing(plot)) if plot else None
        yield samples
        names = measure_names(any("extent" in sample.sides[0] for sample in samples))
        both = range(max((len(sample.sides) for sample in samples), default=1))
        has_struck = any(sample.value("strikes", side) for sample in samples for side in both)
        of_hunting = OF_HUNTING if has_struck or (has_hunters(scene) and not scene.tracks.file) else []
        if write_rows:
            columns = [(name, side) for some in (names, of_hunting) for side in both for name in some]
            write_rows([["t", *("second_" * side + name for name, side in columns)]])
            write_rows([each.time, *(each.value(*column) for column in columns)] for each in samples)
        if draft:
            from flock3d.analysis.plots import plot_curves

            curves = {name: [curve(samples, name, side) for side in both] for name in names + of_hunting}
            labels = side_names(scene) if len(both) > 1 else ()
            plot_curves(draft, [sample.time for sample in samples], curves, labels, units)
