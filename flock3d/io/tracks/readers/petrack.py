"""PeTrack's text, as in the Pedestrian Dynamics Data Archive: a plain table under comments, with z up."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.raw_table import RawTable


def recognizes(source: Source) -> bool:
    return "PeTrack" in source.table.preamble


def read(source: Source) -> RawTable:
    return replace(source.table, format_name="PeTrack", z_is_up=True)
