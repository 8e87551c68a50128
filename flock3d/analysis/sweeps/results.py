"""A sweep's CSV table. Each row is written as its run ends, so the table is also the checkpoint for resuming."""

import csv
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from flock3d.analysis.sweeps.dependencies import verify_and_simulate
from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.analysis.sweeps.pools import open_pool
from flock3d.analysis.sweeps.record import Record
from flock3d.core.errors import Flock3DError
from flock3d.core.files.csv_output import csv_writer, escape_formula
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.paths import exists
from flock3d.core.files.reading import read_text

MAX_TABLE_MEGABYTES = 200

Cells = tuple[str, ...]  # part of a CSV row


class Results:
    """The rows of a sweep. Unless `afresh`, they include the file's finished runs, of this sweep or a smaller one."""

    def __init__(self, sweep: Sweep, path: Path, afresh: bool = False) -> None:
        self._sweep = sweep
        self._path = path
        self._header = tuple(sweep.columns)
        self._runs = {_key_cells(run): run for run in sweep.runs}
        self._record = Record(sweep, path)
        # The measures and the error of each finished run, by its key.
        self._rows = self._read_successful_runs() if exists(path) and not afresh else {}

    @property
    def finished_count(self) -> int:
        return len(self._rows)

    @property
    def errors(self) -> list[str]:
        """The message of each run that failed."""
        return [row[-1] for row in self._rows.values() if row[-1]]

    def run_missing(self, progress: Callable[[float], object], processes: int | None, scheduler: str | None) -> None:
        """Simulate the runs that the table lacks. `progress` is called with the number that are finished."""
        missing = [key for key in self._runs if key not in self._rows]
        simulate = partial(verify_and_simulate, self._sweep, self._record.traces)
        with open_pool(processes, scheduler) as map_unordered:
            with job_scope():  # so that a locked table stops the sweep before its first run
                self._rewrite()
            for index, outcome in map_unordered(simulate, [self._runs[key] for key in missing]):
                self._record.check_files_unchanged()
                self._append(missing[index], outcome)
                progress(self.finished_count)
        self._rewrite()

    def arrays(self) -> dict[str, NDArray[np.float64]]:
        """Each measure as an array of the sweep's `shape`, with NaN for an empty cell."""
        rows = [[float(cell or "nan") for cell in self._rows[_key_cells(run)][:-1]] for run in self._sweep.runs]
        columns = np.array(rows).T.reshape(-1, *self._sweep.shape)
        return dict(zip(self._sweep.measures, columns, strict=True))

    def _append(self, key: Cells, outcome: list[float] | BaseException) -> None:
        if isinstance(outcome, BaseException):
            cells = [""] * len(self._sweep.measures)
            self._rows[key] = (*cells, _error_cell(outcome))
        else:
            cells = ["" if np.isnan(value) else repr(value) for value in outcome]
            self._rows[key] = (*cells, "")
        try:
            with self._path.open("a", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerow(key + self._rows[key])
        except OSError as error:
            raise Flock3DError(f"cannot write {self._path}: {error.strerror}") from error

    def _rewrite(self) -> None:
        """Write the record, and the finished rows in the sweep's order."""
        rows = [key + self._rows[key] for key in self._runs if key in self._rows]
        with csv_writer(self._path, self._record.text) as write_rows:
            write_rows([self._header, *rows])

    @job_scope()  # the table and its record must not count as inputs, since they will be overwritten
    def _read_successful_runs(self) -> dict[Cells, Cells]:
        # Whatever follows the last line break is a truncated row.
        lines = read_text(self._path, MAX_TABLE_MEGABYTES).split("\n")[:-1]
        rows = [tuple(row) for row in csv.reader(lines) if row]
        mismatch = self._record.find_mismatch() or self._find_mismatch(rows)
        if mismatch:
            raise Flock3DError(
                f"{self._path} cannot be resumed: {mismatch}. Use another name, or add --afresh to discard its rows"
            )
        key_width = len(self._sweep.keys)
        successful = [row for row in rows[1:] if len(row) == len(self._header) and not row[-1]]
        return {row[:key_width]: row[key_width:] for row in successful}

    def _find_mismatch(self, rows: list[Cells]) -> str | None:
        """The reason that the stored rows are not part of this sweep, if they are not."""
        if rows[:1] != [self._header]:
            return f"its columns are not {', '.join(self._header)}"
        keys = self._sweep.keys
        for row in rows[1:]:
            if row[: len(keys)] not in self._runs:
                settings = ", ".join(f"{key}={cell}" for key, cell in zip(keys, row, strict=False))
                return f"it has a run that this sweep lacks, with {settings}"
        return None


def _key_cells(run: Run) -> Cells:
    return tuple(escape_formula(value) if isinstance(value, str) else json.dumps(value) for value in run)


def _error_cell(error: BaseException) -> str:
    """The message on one line. An unexpected error is also named by its type."""
    message = str(error) if isinstance(error, Flock3DError) else f"{type(error).__name__}: {error}"
    return escape_formula(" ".join(message.split()))
