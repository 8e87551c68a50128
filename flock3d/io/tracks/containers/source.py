"""A file or a DataFrame as the readers see it. Each view of it is made once, when a reader first asks."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from flock3d.core.files import read_text
from flock3d.io.tracks.containers import hdf5, matlab, numpy_files, text
from flock3d.io.tracks.containers.array_tables import Arrays, sheet_of
from flock3d.io.tracks.limits import HDF5, MOST_MEGABYTES
from flock3d.io.tracks.parsing.raw_table import Sheet, Table
from flock3d.io.tracks.parsing.roles import NONE, column_of
from flock3d.scene.settings.place import TrackFile

CONTAINERS = {".npz": numpy_files.read_npz, ".npy": numpy_files.read_npy, ".mat": matlab.read}
CONTAINERS |= dict.fromkeys(HDF5, hdf5.read)


@dataclass
class Source:
    path: Path | None  # None for a DataFrame
    settings: TrackFile
    is_one_of_several: bool = False

    @classmethod
    def of_data_frame(cls, data: Table, settings: TrackFile) -> "Source":
        data = data.reset_index(drop=not any(data.index.names), allow_duplicates=True)
        sheet = Sheet.of("a DataFrame", {str(place): data.iloc[:, place].array for place in range(data.shape[1])})
        sheet.titles = list(map(str, data.columns))
        for place, cells in sheet.cells.items():
            if cells.dtype.kind in "mM":
                sheet.cells[place] = cells.dt.total_seconds() if cells.dtype.kind == "m" else cells.astype("string")
        source = cls(None, settings)
        source.table = sheet
        return source

    @property
    def ending(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @cached_property
    def head(self) -> bytes:
        """The first bytes of a file that is not one of arrays."""
        if not self.path or self.ending in CONTAINERS:
            return b""
        with self.path.open("rb") as file:
            return file.read(2000)

    @cached_property
    def text(self) -> str:
        """Empty for arrays."""
        return read_text(self.path, MOST_MEGABYTES, any_code_page=True) if self.path and self.head else ""

    @cached_property
    def arrays(self) -> Arrays:
        """Empty for a text."""
        return CONTAINERS[self.ending](self.path) if self.path and self.ending in CONTAINERS else Arrays("", {})

    @cached_property
    def table(self) -> Sheet:
        """As a plain table, with no heed to the program that wrote it."""
        if self.ending in CONTAINERS:
            return sheet_of(self.arrays, self.settings)
        return text.read(self.text, self.settings.chosen)

    @cached_property
    def names(self) -> list[str]:
        """The titles of that table, without their units, case and spacing."""
        return [column_of(0, title).name for title in self.table.titles]

    def has(self, *titles: str) -> bool:
        return all(column_of(0, title).name in self.names for title in titles)

    def place(self, title: str) -> int:
        return self.names.index(column_of(0, title).name)

    def column(self, title: str) -> str:
        """As `Sheet.roles` takes it: its number, or NONE if there is no such column."""
        return str(self.place(title) + 1) if self.has(title) else NONE

    def cells(self, title: str) -> Table:
        return self.table.cells[self.place(title)].rename(title)
