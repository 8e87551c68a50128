"""flock3d's own tracks. Their further columns are channels, whatever role another table would give those titles."""

from dataclasses import replace

from flock3d.io.tracks.containers.array_tables import table_of_vectors
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.formats import ARRAY_SUFFIXES
from flock3d.io.tracks.parsing.cells import MISSING_MARKERS, coerce_numbers, is_text
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.titles import normalize_title
from flock3d.sim.recording.columns import COLUMNS


def recognizes(source: Source) -> bool:
    if source.suffix == ".npz":
        arrays = source.arrays.values
        return arrays.keys() >= COLUMNS.keys() and all(arrays[title].ndim == 1 for title in COLUMNS)
    return source.suffix not in ARRAY_SUFFIXES and source.has_columns(*COLUMNS)


def read(source: Source) -> RawTable:
    # State named X or fps must not make the arrays look like another layout.
    table = table_of_vectors(source.arrays) if source.suffix == ".npz" else source.table
    titles = [title.strip() for title in table.titles]
    names = list(map(normalize_title, titles))
    own = {titles.index(title) if title in titles else names.index(normalize_title(title)) for title in COLUMNS}
    if "kind" not in titles:  # the titles have been capitalised
        titles = [title.lower() for title in titles]
    channels = {
        title: index
        for index, title in enumerate(titles)
        if index not in own and title.isidentifier() and title not in COLUMNS and _holds_numbers(table, index)
    }
    for title, index in channels.items():
        first = titles.index(title)
        if not table.cells[first].equals(table.cells[index]):
            raise TrackDataError(f"two columns are named {title}, and they differ; rename or delete one")
    return replace(table, channels=channels)


def _holds_numbers(table: RawTable, index: int) -> bool:
    """A column of notes does not. One with a few mistyped cells does, so that they are reported."""
    cells = table.cells[index].dropna()
    if not is_text(cells):
        return True
    cells = cells[~cells.astype(str).str.strip().isin(MISSING_MARKERS)]
    return bool(coerce_numbers(cells).count() >= len(cells) / 2)
