"""Movebank's CSV. An animal may wear several tags in turn, and a tag may fly on several animals."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.cells import is_blank
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.sim.recording.report import left_out

COLUMNS = {"id": "individual-local-identifier", "lon": "location-long", "lat": "location-lat"}


def recognizes(source: Source) -> bool:
    return source.has(*COLUMNS.values())


def read(source: Source) -> Sheet:
    table, is_undeployed = source.table, is_blank(source.cells(COLUMNS["id"]))
    if is_undeployed.all() or "id" in source.settings.chosen:
        return replace(table, format="Movebank")
    roles = {role: source.column(title) for role, title in COLUMNS.items()}
    notes = left_out(source.cells(COLUMNS["lon"])[is_undeployed].count(), "fixes of a tag that was on no animal")
    return replace(table, format="Movebank", cells=table.cells[~is_undeployed], roles=roles, notes=notes)
