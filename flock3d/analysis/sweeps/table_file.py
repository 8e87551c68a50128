"""A sweep's CSV file. Each row is written as its run ends, so the table is also the checkpoint for resuming."""

import csv
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from flock3d.analysis.sweeps.dependencies import Dependencies
from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.analysis.sweeps.record import Record
from flock3d.core.errors import Flock3DError
from flock3d.core.files.csv_output import csv_writer, escape_formula
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.paths import exists
from flock3d.core.files.reading import read_text
from flock3d.core.lookup import find_setting
from flock3d.scene.settings import Scene

MAX_MEGABYTES = 200

Cells = tuple[str, ...]  # part of a CSV row


class Row(NamedTuple):
    values: list[float]  # for each of the sweep's `measures`; NaN where undefined
    error: str = ""


def run_keys(sweep: Sweep) -> list[Cells]:
    """The cells that identify each of the sweep's `runs`."""
    settings = [find_setting(Scene, key) for key in sweep.keys]
    are_floats = [declared is not None and declared.kind == "number" for declared in settings]
    return [tuple(map(_key_cell, run, are_floats)) for run in sweep.runs]


class TableFile:
    def __init__(self, path: Path, sweep: Sweep, dependencies: Dependencies, runs: Mapping[Cells, Run]) -> None:
        self._path = path
        self._sweep = sweep
        self._runs = runs
        self._header = tuple(sweep.columns)
        self._record = Record(sweep, dependencies, path)

    @job_scope()  # the table and its record must not count as inputs, since they will be overwritten
    def read_successful_rows(self) -> dict[Cells, Row]:
        """Those of this sweep or of a smaller one. Any other sweep's table is refused."""
        if not exists(self._path):
            return {}
        # Whatever follows the last line break is a truncated row.
        lines = read_text(self._path, MAX_MEGABYTES).split("\n")[:-1]
        rows = [tuple(row) for row in csv.reader(lines) if row]
        mismatch = self._record.find_mismatch() or self._find_mismatch(rows)
        if mismatch:
            raise self._refusal(mismatch)
        width = len(self._sweep.keys)
        successful = [row for row in rows[1:] if len(row) == len(self._header) and not row[-1]]
        try:
            return {row[:width]: Row([float(cell or "nan") for cell in row[width:-1]]) for row in successful}
        except ValueError:
            raise self._refusal("one of its measures is not a number") from None

    def append(self, key: Cells, row: Row) -> None:
        try:
            with self._path.open("a", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerow(key + _cells_of(row))
        except OSError as error:
            raise Flock3DError(f"cannot write {self._path}: {error.strerror}") from error

    def rewrite(self, rows: Mapping[Cells, Row]) -> None:
        """Write the record, and the rows in the sweep's order."""
        with csv_writer(self._path, self._record.text) as write_rows:
            write_rows([self._header, *(key + _cells_of(rows[key]) for key in self._runs if key in rows)])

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

    def _refusal(self, reason: str) -> Flock3DError:
        return Flock3DError(
            f"{self._path} cannot be resumed: {reason}. "
            "Use another name, or discard its rows with --afresh (in Python, afresh=True)"
        )


def _key_cell(value: Any, is_float: bool) -> str:
    if isinstance(value, str):
        return escape_formula(value)
    return json.dumps(float(value) if is_float and type(value) is int else value)  # 1 and 1.0 are one run


def _cells_of(row: Row) -> Cells:
    return (*("" if np.isnan(value) else repr(value) for value in row.values), escape_formula(row.error))
