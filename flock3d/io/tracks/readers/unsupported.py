"""Files that hold tracks in a form that is not read. Each is told what it is, and what to export."""

import re

from flock3d.io.tracks.containers.numpy_files import PICKLED
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import PICKLES, WORKBOOKS, TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet

WORKBOOK = "it is a spreadsheet's workbook; save the sheet of tracks as CSV"
MARKUP = rb"(?s)(\xef\xbb\xbf|\xff\xfe)?\s*<\x00?[?!\w]"
BY_ENDING = dict.fromkeys(PICKLES, PICKLED) | dict.fromkeys(WORKBOOKS, WORKBOOK)
BY_FIRST_BYTES = {
    MARKUP + rb".*?(TrackMate|nTracks=)": "it is TrackMate's XML; in TrackMate, export the table of spots as CSV",
    MARKUP + rb".*?<kml": "it is KML; export the tracks as GPX or CSV",
    MARKUP: "it is XML, and not GPX; export the tracks as CSV, with a row for each animal and time",
    rb"SQLite format 3\x00": "it is an SQLite database, and not FastTrack's; export its table of tracks as CSV",
    rb"\xd0\xcf\x11\xe0|(?s:PK\x03\x04.*?(Content_Types|xl/|docProps/|opendocument))": WORKBOOK,
    rb"PK\x03\x04|\x1f\x8b": "it is a compressed archive; unpack it, and open the CSV or other files in it",
    rb"PAR1": "it is a Parquet file; export it as CSV, or give load_tracks the DataFrame from pandas.read_parquet",
    rb"\x89HDF": "it is HDF5; give it the ending .h5",
    rb'\s*(\[\s*[\[{]|\{\s*")': "it is JSON; export the tracks as CSV, with a row for each animal and time",
}


def recognizes(source: Source) -> bool:
    return bool(_advice(source))


def read(source: Source) -> Sheet:
    raise TrackFault(_advice(source))


def _advice(source: Source) -> str:
    if source.ending in BY_ENDING:
        return BY_ENDING[source.ending]
    names = source.arrays.values.keys()
    if {"instances", "frames"} <= {name.partition("/")[0] for name in names}:
        return "it is a SLEAP project; there, use File > Export Analysis HDF5 or CSV"
    if any(re.search(r"/(table|block0_values)(/|$)", name) for name in names):
        return (
            "pandas wrote it, with its titles pickled, and unpickling can run code. Export it as CSV: in "
            "DeepLabCut, with save_as_csv=True or analyze_videos_converth5_to_csv"
        )
    return next((advice for start, advice in BY_FIRST_BYTES.items() if re.match(start, source.head)), "")
