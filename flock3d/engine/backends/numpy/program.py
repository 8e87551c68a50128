"""Running formulas on arrays, a chunk of rows at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from flock3d.engine.backends.numpy.batch import ArrayBatch
from flock3d.engine.backends.numpy.neighbors import NeighborFinder
from flock3d.engine.batch import Formula
from flock3d.engine.inputs import CURRENT_TABLE, resolve
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.table import Array, Table

CHUNK_ROWS = 4096  # bounds the memory that a batch's neighbours take


def resident(table: Table) -> Table:
    return table.on_host()


def spatial_order(positions: Array) -> Array:
    """The identity, since scipy's tree does not depend on the order of the rows."""
    return np.arange(positions.shape[1])


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas

    def run(self, inputs: Any, group: range, new: Table) -> None:
        finder = NeighborFinder()
        for start in group[::CHUNK_ROWS]:
            self._run_rows(inputs, np.arange(start, min(start + CHUNK_ROWS, group.stop)), new, finder)

    def probe(self, inputs: Any, row: int, new: Table) -> list[ProbeResult]:
        return self._run_rows(inputs, np.array([row]), new, NeighborFinder())

    def _run_rows(self, inputs: Any, rows: Array, new: Table, finder: NeighborFinder) -> list[ProbeResult]:
        new.data[:, rows] = resolve(inputs, CURRENT_TABLE).data[:, rows]
        results = []
        for formula in self._formulas:
            batch = ArrayBatch(inputs, rows, new, finder)
            with np.errstate(all="ignore"):  # both arms of an np.where are evaluated
                formula(batch)
            results.append(batch.commit())
        return results
