"""Writing CSV files."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from flock3d.core.files.writing import atomic_write


@contextmanager
def csv_writer(path: Path, scene: str) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Yield a function that appends rows to a new CSV file. `scene` is the text for its sidecar."""
    with atomic_write(path, scene) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        yield csv.writer(file, lineterminator="\n").writerows


def escape_formula(cell: str) -> str:
    """Prevent CSV injection: prefix `'` to a user's text if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
