"""Running a sweep, for the command and for Python alike."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.analysis.sweeps.table_file import Cells, Row, TableFile, run_keys
from flock3d.analysis.sweeps.workers import Simulate, Workers
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope

if TYPE_CHECKING:
    import pandas as pd

Progress = Callable[[float], object]  # is told how many runs are finished


class Results:
    """The rows of a sweep. With a `path` they are kept there, and begin as the file's finished runs unless `afresh`."""

    def __init__(self, sweep: Sweep, path: Path | None = None, afresh: bool = False) -> None:
        self._sweep = sweep
        self._keys = run_keys(sweep)
        self._runs = dict(zip(self._keys, sweep.runs, strict=True))
        self._workers = Workers(sweep, "sweep")
        self._file = TableFile(path, sweep, self._workers.dependencies, self._runs) if path else None
        self._rows = self._file.read_successful_rows() if self._file and not afresh else {}

    @property
    def finished_count(self) -> int:
        return len(self._rows)

    @property
    def failure_summary(self) -> str:
        """Empty if no run failed."""
        errors = [self._rows[key].error for key in self._runs if self._rows[key].error]
        if not errors:
            return ""
        count = f"{len(errors)} of {len(self._runs)}"
        return f"{count} runs failed, and the table's column `error` says why; the first: {errors[0]}"

    def run_missing(self, jobs: int | None, scheduler: str | None, progress: Progress = lambda _: None) -> None:
        """Simulate the runs that have no row: on the cluster at `scheduler`, in `jobs` processes, or with 0 in this."""
        self._workers.serve(partial(self._run, progress), jobs, scheduler, len(self._missing))

    def table(self) -> "pd.DataFrame":
        """With the sweep's provenance in its `attrs`."""
        import pandas as pd

        rows = [self._rows[key] for key in self._keys]
        cells = [(*run, *row.values, row.error) for run, row in zip(self._sweep.runs, rows, strict=True)]
        table = pd.DataFrame(cells, columns=self._sweep.columns)
        table.attrs.update(self._sweep.provenance)
        return table

    @property
    def _missing(self) -> list[Cells]:
        return [key for key in self._runs if key not in self._rows]

    def _run(self, progress: Progress, simulate: Simulate[Run, list[float]]) -> None:
        missing = self._missing
        with job_scope():  # so that a locked table stops the sweep before its first run
            self._save()
        for index, outcome in simulate([self._runs[key] for key in missing]):
            self._add(missing[index], outcome)
            progress(self.finished_count)
        self._save()

    def _add(self, key: Cells, outcome: list[float] | BaseException) -> None:
        if isinstance(outcome, BaseException):
            row = Row([np.nan] * len(self._sweep.measures), _describe(outcome))
        else:
            row = Row(outcome)
        self._rows[key] = row
        if self._file:
            self._file.append(key, row)

    def _save(self) -> None:
        if self._file:
            self._file.rewrite(self._rows)


def _describe(error: BaseException) -> str:
    """The message on one line. An unexpected error is also named by its type."""
    message = str(error) if isinstance(error, Flock3DError) else f"{type(error).__name__}: {error}"
    return " ".join(message.split())
