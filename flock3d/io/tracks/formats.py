"""The table of readers, and the suffixes of track files, which follow from it.

To add a format, write a module in `readers/` with `recognizes` and `read`, and list it here. The table names modules
instead of importing them, because they need pandas and every command needs the suffixes.
"""

from typing import NamedTuple


class ReaderEntry(NamedTuple):
    module: str  # in `readers/`
    # A reader needs to list only the suffixes that the plain tables and arrays below do not cover.
    suffixes: tuple[str, ...] = ()
    generic_suffixes: tuple[str, ...] = ()  # read when a user names the file, but too common to pick out of a folder


# The first reader that recognizes a file reads it. Asking for a column parses the file as a table, so the formats that
# are not tables come first.
READERS = (
    ReaderEntry("gpx", suffixes=(".gpx",), generic_suffixes=(".xml",)),
    ReaderEntry("fasttrack_database", generic_suffixes=(".db", ".sqlite")),
    ReaderEntry("unsupported"),
    ReaderEntry("deeplabcut"),
    ReaderEntry("native"),
    ReaderEntry("sleap_hdf5"),
    ReaderEntry("idtracker_hdf5"),
    ReaderEntry("idtracker_csv"),
    ReaderEntry("sleap_csv"),
    ReaderEntry("trex"),
    ReaderEntry("fasttrack"),
    ReaderEntry("trackmate"),
    ReaderEntry("movebank"),
    ReaderEntry("petrack"),
    ReaderEntry("mot"),
)

# Plain tables and arrays, which are read even if no reader recognizes them.
DELIMITED_SUFFIXES = (".csv", ".tsv")
PLAIN_TEXT_SUFFIXES = (".txt", ".dat")  # these may as well hold prose
HDF5_SUFFIXES = (".h5", ".hdf5")
ARRAY_SUFFIXES = (".npz", ".npy", *HDF5_SUFFIXES, ".mat")

# These count as tracks only so that their owner is told what to export instead.
SLEAP_PROJECT_SUFFIX = ".slp"
PICKLE_SUFFIXES = (".pickle", ".pkl")
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")

READABLE_SUFFIXES = (*DELIMITED_SUFFIXES, *ARRAY_SUFFIXES, *(each for entry in READERS for each in entry.suffixes))
FOLDER_SUFFIXES = (*READABLE_SUFFIXES, SLEAP_PROJECT_SUFFIX, *PICKLE_SUFFIXES)  # of the files picked out of a folder
RECOGNIZED_SUFFIXES = (
    *FOLDER_SUFFIXES,
    *(each for entry in READERS for each in entry.generic_suffixes),
    *WORKBOOK_SUFFIXES,
)
