"""The first rows of a file of tracks, for a user who has to say which column is which."""

from typing import NamedTuple

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.io.tracks.discovery import find_files
from flock3d.io.tracks.errors import TrackDataError
from flock3d.scene.settings.tracks import TrackColumns, TrackFile

ROWS = 5
MAX_COLUMNS = 60
MAX_CHARACTERS = 26  # of a cell


class TablePreview(NamedTuple):
    titles: list[str]
    rows: list[list[str]]
    roles: list[str]  # of each column, as far as they are known, and otherwise ""


def preview_table(source: str, settings: TrackFile) -> TablePreview | None:
    """Of the first file, if it can be read as a table at all."""
    # These import pandas, which is slow.
    from flock3d.io.tracks.assembly.file_rows import assign_roles
    from flock3d.io.tracks.containers.source import Source
    from flock3d.io.tracks.readers.dispatch import read_raw_table

    try:
        (first, *_), _ = find_files([user_path(source).absolute()], settings.by_role)
        raw = read_raw_table(Source(first, settings))
        roles = {column.index: role for role, column in assign_roles(raw, settings).roles.items()}
    except (TrackDataError, Flock3DError):
        return None
    titles = [title[:MAX_CHARACTERS] for title in raw.titles[:MAX_COLUMNS]]
    cells = raw.cells.iloc[:ROWS, :MAX_COLUMNS]
    rows = [[_cell_text(cell) for cell in row] for row in cells.itertuples(index=False)]
    known = [roles.get(index, "") for index in range(len(titles))]
    return TablePreview(titles, rows, [role if role in TrackColumns.model_fields else "" for role in known])


def _cell_text(cell: object) -> str:
    text = f"{cell:.10g}".replace("nan", "") if isinstance(cell, float) else str(cell)
    return text[:MAX_CHARACTERS]
