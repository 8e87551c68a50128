"""A sweep's table of results. Each row is written as its run ends, so the table is also what a sweep resumes from."""

import csv
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.analysis.sweeps.pools import pool_of
from flock3d.analysis.sweeps.record import Record
from flock3d.core.errors import Flock3DError
from flock3d.core.files import as_text, csv_table, exists, one_job, read_text

MOST_MEGABYTES = 200

Cells = tuple[str, ...]


class Results:
    def __init__(self, sweep: Sweep, path: Path, afresh: bool = False) -> None:
        """Takes over the finished runs of the same sweep, or of a smaller one, unless `afresh`."""
        self._sweep, self._path, self._header = sweep, path, (*sweep.keys, *sweep.measures, "error")
        self._runs = {_cells(run): run for run in sweep.runs}
        self._record = Record(sweep, path)
        self._rows = self._read() if exists(path) and not afresh else {}  # measures and the error, by the run's cells

    @property
    def finished(self) -> int:
        return len(self._rows)

    @property
    def failures(self) -> list[str]:
        return [row[-1] for row in self._rows.values() if row[-1]]

    def complete(self, progress: Callable[[float], object], processes: int | None, scheduler: str | None) -> None:
        """Fly the runs that are missing, telling `progress` how many are finished."""
        missing = [cells for cells in self._runs if cells not in self._rows]
        with pool_of(processes, scheduler) as outcomes:
            with one_job():  # so that a locked table stops the sweep before its first run
                self._write()
            for index, outcome in outcomes(self._record.fly, [self._runs[cells] for cells in missing]):
                self._record.check_files()
                self._add(missing[index], outcome)
                progress(self.finished)
        self._write()

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Each measure, with an axis for each varied setting and one for the seeds; NaN where it is empty."""
        rows = [[float(cell or "nan") for cell in self._rows[_cells(run)][:-1]] for run in self._sweep.runs]
        columns = np.array(rows).T.reshape(-1, *self._sweep.shape)
        return dict(zip(self._sweep.measures, columns, strict=True))

    def _add(self, cells: Cells, outcome: list[float] | BaseException) -> None:
        if isinstance(outcome, BaseException):
            reason = str(outcome) if isinstance(outcome, Flock3DError) else f"{type(outcome).__name__}: {outcome}"
            self._rows[cells] = (*[""] * len(self._sweep.measures), as_text(" ".join(reason.split())))
        else:
            self._rows[cells] = (*("" if np.isnan(value) else repr(value) for value in outcome), "")
        try:
            with self._path.open("a", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerow(cells + self._rows[cells])
        except OSError as error:
            raise Flock3DError(f"cannot write {self._path}: {error.strerror}") from error

    def _write(self) -> None:
        with csv_table(self._path, self._record.text) as write_rows:
            write_rows([self._header, *(cells + self._rows[cells] for cells in self._runs if cells in self._rows)])

    @one_job()  # the table and its record are read in order to be written again
    def _read(self) -> dict[Cells, Cells]:
        # What follows the last line break is a row that was cut short.
        lines = read_text(self._path, MOST_MEGABYTES).split("\n")[:-1]
        rows, width = [tuple(row) for row in csv.reader(lines) if row], len(self._sweep.keys)
        if difference := self._difference(rows):
            raise Flock3DError(
                f"{self._path} cannot be resumed: {difference}. Use another name, or add --afresh to lose what it holds"
            )
        return {row[:width]: row[width:] for row in rows[1:] if len(row) == len(self._header) and not row[-1]}

    def _difference(self, rows: list[Cells]) -> str:
        """What shows that a table is not this sweep or a part of it."""
        keys = self._sweep.keys
        if difference := self._record.difference():
            return difference
        if rows[:1] != [self._header]:
            return f"its columns are not {', '.join(self._header)}"
        for row in rows[1:]:
            if row[: len(keys)] not in self._runs:
                return (
                    f"it has a run that this sweep lacks, with {', '.join(map('='.join, zip(keys, row, strict=False)))}"
                )
        return ""


def _cells(run: Run) -> Cells:
    return tuple(as_text(value) if isinstance(value, str) else json.dumps(value) for value in run)
