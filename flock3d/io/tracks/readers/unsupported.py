"""Formats that may hold tracks, but are not read. The error says what the file is, and what to export instead."""

import re

from flock3d.io.tracks.containers.numpy_files import PICKLE_ADVICE
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.formats import PICKLE_SUFFIXES, WORKBOOK_SUFFIXES
from flock3d.io.tracks.parsing.raw_table import RawTable

WORKBOOK_ADVICE = "it is a spreadsheet's workbook; save the sheet of tracks as CSV"
ADVICE_BY_SUFFIX = dict.fromkeys(PICKLE_SUFFIXES, PICKLE_ADVICE) | dict.fromkeys(WORKBOOK_SUFFIXES, WORKBOOK_ADVICE)
XML_START = rb"(?s)(\xef\xbb\xbf|\xff\xfe)?\s*<\x00?[?!\w]"  # in UTF-8 or UTF-16
# Patterns for a file's first bytes. The first that matches wins.
ADVICE_BY_SIGNATURE = {
    XML_START + rb".*?(TrackMate|nTracks=)": "it is TrackMate's XML; in TrackMate, export the table of spots as CSV",
    XML_START + rb".*?<kml": "it is KML; export the tracks as GPX or CSV",
    XML_START: "it is XML, and not GPX; export the tracks as CSV, with a row for each animal and time",
    rb"SQLite format 3\x00": "it is an SQLite database, and not FastTrack's; export its table of tracks as CSV",
    rb"\xd0\xcf\x11\xe0|(?s:PK\x03\x04.*?(Content_Types|xl/|docProps/|opendocument))": WORKBOOK_ADVICE,
    rb"PK\x03\x04|\x1f\x8b": "it is a compressed archive; unpack it, and open the CSV or other files in it",
    rb"PAR1": "it is a Parquet file; export it as CSV, or give load_tracks the DataFrame from pandas.read_parquet",
    rb"\x89HDF": "it is HDF5; give it the ending .h5",
    rb'\s*(\[\s*[\[{]|\{\s*")': "it is JSON; export the tracks as CSV, with a row for each animal and time",
}
PANDAS_STORE_PATH = re.compile(r"/(table|block0_values)(/|$)")


def recognizes(source: Source) -> bool:
    return bool(_advice_for(source))


def read(source: Source) -> RawTable:
    raise TrackDataError(_advice_for(source))


def _advice_for(source: Source) -> str:
    """Empty unless the source is in a known unsupported format."""
    if source.suffix in ADVICE_BY_SUFFIX:
        return ADVICE_BY_SUFFIX[source.suffix]
    paths = source.arrays.values.keys()
    if {"instances", "frames"} <= {path.partition("/")[0] for path in paths}:
        return "it is a SLEAP project; there, use File > Export Analysis HDF5 or CSV"
    if any(map(PANDAS_STORE_PATH.search, paths)):
        return (
            "pandas wrote it, with its titles pickled, and unpickling can run code. Export it as CSV: in "
            "DeepLabCut, with save_as_csv=True or analyze_videos_converth5_to_csv"
        )
    return next((advice for pattern, advice in ADVICE_BY_SIGNATURE.items() if re.match(pattern, source.head)), "")
