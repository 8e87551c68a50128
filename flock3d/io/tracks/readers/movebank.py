"""Movebank's CSV. An animal may wear several tags in turn, and a tag may be used on several animals."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.cells import is_blank
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.sim.recording.report import dropped_notes

TITLES = {"id": "individual-local-identifier", "lon": "location-long", "lat": "location-lat"}


def recognizes(source: Source) -> bool:
    return source.has_columns(*TITLES.values())


def read(source: Source) -> RawTable:
    table = replace(source.table, format_name="Movebank")
    is_undeployed = is_blank(source.column_cells(TITLES["id"]))
    if is_undeployed.all() or "id" in source.settings.by_role:
        return table
    undeployed_fixes = source.column_cells(TITLES["lon"])[is_undeployed].count()
    return replace(
        table,
        cells=table.cells[~is_undeployed],
        roles={role: source.column_number(title) for role, title in TITLES.items()},
        notes=dropped_notes(undeployed_fixes, "fixes of a tag that was on no animal"),
    )
