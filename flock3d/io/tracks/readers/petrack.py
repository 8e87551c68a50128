"""PeTrack's text, as in the Pedestrian Dynamics Data Archive: a plain table under comments, whose z is up."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.raw_table import Sheet


def recognizes(source: Source) -> bool:
    return "PeTrack" in source.table.preamble


def read(source: Source) -> Sheet:
    return replace(source.table, format="PeTrack", z_is_up=True)
