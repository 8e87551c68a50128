"""flock3d's own tracks. Their further columns are channels, whatever role another table would give those titles."""

from dataclasses import replace

from flock3d.io.tracks.containers.array_tables import table_of_vectors
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.formats import ARRAY_SUFFIXES
from flock3d.io.tracks.parsing.cells import MISSING_MARKERS, coerce_numbers, is_text, strip_separators
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NATIVE_SIGNATURE
from flock3d.io.tracks.parsing.titles import normalize_title
from flock3d.sim.recording.columns import COLUMNS

REQUIRED_TITLES = ("t", "id", "x", "y", "z", *NATIVE_SIGNATURE)


def recognizes(source: Source) -> bool:
    if source.suffix == ".npz":
        arrays = source.arrays.values
        return all(title in arrays and arrays[title].ndim == 1 for title in REQUIRED_TITLES)
    return source.suffix not in ARRAY_SUFFIXES and source.has_columns(*REQUIRED_TITLES)


def read(source: Source) -> RawTable:
    # State named X or fps must not make the arrays look like another layout.
    table = table_of_vectors(source.arrays) if source.suffix == ".npz" else source.table
    titles = [_as_identifier(title.strip()) for title in table.titles]
    own = _own_columns(table.titles)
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


def _as_identifier(title: str) -> str:
    """`Spin X` was `spin_x`."""
    return title if title.isidentifier() else "_".join(title.lower().split())


def _own_columns(titles: list[str]) -> set[int]:
    """The exact title wins, since state may be named `T` or `v_x`. Failing that, the first that means the same does."""
    names = list(map(normalize_title, titles))
    present = [title for title in COLUMNS if normalize_title(title) in names]
    return {titles.index(title) if title in titles else names.index(normalize_title(title)) for title in present}


def _holds_numbers(table: RawTable, index: int) -> bool:
    """A column of notes does not. One with a few mistyped cells does, so that they are reported."""
    cells = table.cells[index].dropna()
    if not is_text(cells):
        return True
    cells = strip_separators(cells)
    cells = cells[~cells.isin(MISSING_MARKERS)]
    return bool(coerce_numbers(cells).count() >= len(cells) / 2)
