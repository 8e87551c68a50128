"""The first stage, for one file: read it, map its columns to roles, and give it a row for each animal and time."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.behaviors.columns import LINEAGE, MAX_IDS, NONE
from flock3d.io.tracks.assembly.clean_table import CHANNEL_PREFIX, LINES_PER_FILE, SLOTS_PER_LINE
from flock3d.io.tracks.assembly.conflicts import resolve_conflicts
from flock3d.io.tracks.assembly.unused_columns import frames_from_row_order, id_candidates
from flock3d.io.tracks.assembly.wide_tables import WidePositions, read_wide_positions
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import finite_or_nan, parse_floats, reject_cells
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import EXCLUDED_BY, NO_COLUMN, ColumnMapping, map_columns
from flock3d.io.tracks.parsing.titles import Column
from flock3d.io.tracks.readers.dispatch import read_raw_table
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.columns import NUMBERS

AXIS_BY_GEOGRAPHIC_ROLE = {"lon": "x", "lat": "y"}
# Stands in for the id column of a wide table, whose animals are named by their titles.
ID_FROM_TITLES = Column(-1, "each set of columns", "", "")


class FileRows(NamedTuple):
    raw: RawTable
    mapping: ColumnMapping
    # A column for each role and channel, and one under `candidate_key` for each that could be the id. Coordinates are
    # numbers by now, with longitude and latitude as x and y. The index holds row labels.
    rows: pd.DataFrame


def candidate_key(column: Column) -> str:
    """The name in `FileRows.rows` of an unused column that could be the id. It cannot clash with a role."""
    return f"unused {column}"


def read_file_rows(source: Source, file_index: int) -> FileRows:
    settings = source.settings
    raw = read_raw_table(source)
    mapping = _map_roles(raw, settings)
    columns = {AXIS_BY_GEOGRAPHIC_ROLE.get(role, role): raw[column] for role, column in mapping.roles.items()}
    if not mapping.has_times:
        columns["frame"] = frames_from_row_order(raw, mapping)
    columns |= {candidate_key(column): raw[column] for column in id_candidates(raw, mapping)}
    rows = pd.DataFrame(columns, raw.cells.index)
    if mapping.axis_groups:
        wide = read_wide_positions(raw, mapping, settings.point, source.is_one_of_several)
        rows, mapping = _melt(rows, mapping, wide)
        raw.notes += wide.notes
        raw.has_body_points |= wide.has_body_points
    else:
        numeric = [name for name in NUMBERS if name in rows]
        channels = {CHANNEL_PREFIX + title: raw.cells[index].rename(title) for title, index in raw.channels.items()}
        # Channels may be infinite, but are parsed with the rest, which shows what their commas mean.
        parsed = parse_floats([*(rows[name] for name in numeric), *channels.values()], raw.has_decimal_commas)
        rows[numeric] = pd.concat(map(finite_or_nan, parsed[: len(numeric)]), axis=1)
        rows = rows.assign(**dict(zip(channels, map(_checked_channel, parsed[len(numeric) :]), strict=True)))
        rows = rows.set_axis(rows.index * SLOTS_PER_LINE)
    if settings.point and not raw.has_body_points:
        raise TrackDataError("it has one point for each animal, so there is none to name", " with --point")
    return FileRows(raw, mapping, rows.set_axis(rows.index + file_index * LINES_PER_FILE * SLOTS_PER_LINE))


def _checked_channel(values: pd.Series) -> pd.Series:
    if values.name in LINEAGE:
        is_id = values.between(NONE, MAX_IDS) & (values % 1 == 0)
        reject_cells(values[values.notna() & ~is_id], "is not an id")
    return values


def assign_roles(raw: RawTable, settings: TrackFile) -> ColumnMapping:
    """The user's choices come first, then what the format declares, and last the titles."""
    overrides = settings.by_role
    named_roles = [role for role, title in overrides.items() if title != NO_COLUMN]
    excluded_roles = {excluded for role in named_roles for excluded in EXCLUDED_BY.get(role, ())}
    declared = {role: title for role, title in raw.roles.items() if role not in excluded_roles}
    return map_columns(raw.titles, declared | overrides, raw.channels.values())


def _map_roles(raw: RawTable, settings: TrackFile) -> ColumnMapping:
    mapping = assign_roles(raw, settings)
    if raw.cells.empty:
        raise TrackDataError("no row has a position")
    if not any(raw.titles) and not settings.by_role:
        first_cells = (f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in raw.cells.iloc[0][:12])
        raise TrackDataError(
            f"its {len(raw.titles)} columns have no titles, and begin {', '.join(first_cells)}",
            ". Say which is which, counting from 1, as in --column t=1 --column id=2 --column x=3 --column y=4",
        )
    if not mapping.has_positions:
        titles = ", ".join(filter(None, raw.titles[:20])) or "numbered"
        raise TrackDataError(
            f"it needs x and y, or lon and lat; its columns are {titles}", ". Name them, as in --column x=NAME"
        )
    return resolve_conflicts(mapping, raw)


def _melt(rows: pd.DataFrame, mapping: ColumnMapping, wide: WidePositions) -> tuple[pd.DataFrame, ColumnMapping]:
    """Repeat each line of a wide table for each of its animals, with that animal's coordinates."""
    animal_count = wide.positions.shape[1]
    slots = np.tile(np.arange(animal_count), len(rows))
    rows = rows.loc[rows.index.repeat(animal_count)]
    coordinates = dict(zip(wide.axes, wide.positions.reshape(len(rows), -1).T, strict=True))
    rows = rows.set_axis(rows.index * SLOTS_PER_LINE + slots).assign(**coordinates)
    mapping = mapping._replace(roles=mapping.roles | wide.axes)
    if wide.animal_names:
        rows["id"] = pd.Categorical.from_codes(slots, wide.animal_names)
        mapping = mapping._replace(roles=mapping.roles | {"id": ID_FROM_TITLES}, explicit=mapping.explicit | {"id"})
    return rows, mapping
