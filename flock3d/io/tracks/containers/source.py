"""A file or a DataFrame as the readers see it: as bytes, text, arrays or a table. Each view is made on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from flock3d.core.files.reading import read_text
from flock3d.io.tracks.containers.array_tables import table_from_arrays
from flock3d.io.tracks.containers.hdf5 import read_hdf5
from flock3d.io.tracks.containers.matlab import read_matlab
from flock3d.io.tracks.containers.named_arrays import NamedArrays
from flock3d.io.tracks.containers.numpy_files import read_npy, read_npz
from flock3d.io.tracks.containers.text import table_from_text
from flock3d.io.tracks.formats import HDF5_SUFFIXES, SLEAP_PROJECT_SUFFIX
from flock3d.io.tracks.limits import MAX_MEGABYTES
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NO_COLUMN
from flock3d.io.tracks.parsing.titles import normalize_title
from flock3d.scene.settings.tracks import TrackFile

ARRAY_LOADERS: dict[str, Callable[[Path], NamedArrays]] = {
    ".npz": read_npz,
    ".npy": read_npy,
    ".mat": read_matlab,
    **dict.fromkeys((*HDF5_SUFFIXES, SLEAP_PROJECT_SUFFIX), read_hdf5),
}
HEAD_BYTES = 2000


@dataclass
class Source:
    path: Path | None  # None for a DataFrame
    settings: TrackFile
    is_one_of_several: bool = False  # files that are loaded together

    @classmethod
    def from_data_frame(cls, data: pd.DataFrame, settings: TrackFile) -> "Source":
        """A named index becomes columns, timedeltas become seconds, and datetimes text."""
        data = data.reset_index(drop=not any(data.index.names), allow_duplicates=True)
        # Key the columns by number at first, since two may have the same title.
        columns = {str(index): data.iloc[:, index].array for index in range(data.shape[1])}
        table = RawTable.from_columns("a DataFrame", columns)
        table.titles = list(map(str, data.columns))
        for index, cells in table.cells.items():
            if cells.dtype.kind == "m":
                table.cells[index] = cells.dt.total_seconds()
            elif cells.dtype.kind == "M":
                table.cells[index] = cells.astype("string")
        source = cls(None, settings)
        source.table = table
        return source

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @cached_property
    def head(self) -> bytes:
        """The first bytes; empty for a file of arrays or a DataFrame."""
        if not self.path or self.suffix in ARRAY_LOADERS:
            return b""
        with self.path.open("rb") as file:
            return file.read(HEAD_BYTES)

    @cached_property
    def text(self) -> str:
        """The whole text; empty for a file of arrays or a DataFrame."""
        return read_text(self.path, MAX_MEGABYTES, any_code_page=True) if self.path and self.head else ""

    @cached_property
    def arrays(self) -> NamedArrays:
        """The arrays; none for a text or a DataFrame."""
        if self.path and self.suffix in ARRAY_LOADERS:
            return ARRAY_LOADERS[self.suffix](self.path)
        return NamedArrays("", {})

    @cached_property
    def table(self) -> RawTable:
        """The contents as a plain table, whatever program wrote them. It raises if there is no table."""
        if self.suffix in ARRAY_LOADERS:
            return table_from_arrays(self.arrays, self.settings)
        return table_from_text(self.text, self.settings.by_role)

    @cached_property
    def column_names(self) -> list[str]:
        """The table's normalized titles. The methods below compare titles in that form."""
        return [normalize_title(title) for title in self.table.titles]

    def has_columns(self, *titles: str) -> bool:
        return all(normalize_title(title) in self.column_names for title in titles)

    def column_index(self, title: str) -> int:
        return self.column_names.index(normalize_title(title))

    def column_number(self, title: str) -> str:
        """A value for `RawTable.roles`: the column's number from 1, or NO_COLUMN if there is no such column."""
        return str(self.column_index(title) + 1) if self.has_columns(title) else NO_COLUMN

    def column_cells(self, title: str) -> pd.Series:
        return self.table.cells[self.column_index(title)].rename(title)
