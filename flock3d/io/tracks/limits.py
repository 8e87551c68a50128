"""What may be read as tracks, and how much. It is light to import."""

MOST_MEGABYTES = 500  # of a file that is text, or of MATLAB's before version 7.3
MOST_ROWS = 10_000_000  # of all the files together
MOST_NUMBERS = 200_000_000  # in an array, once it is unpacked
MOST_FILES = 5000

TABLES = (".csv", ".tsv")
HDF5 = (".h5", ".hdf5", ".slp")
PICKLES = (".pickle", ".pkl")
WORKBOOKS = (".xlsx", ".xls", ".ods")
READABLE = (*TABLES, ".npz", ".npy", ".h5", ".hdf5", ".mat", ".gpx")
IN_FOLDERS = (*READABLE, ".slp", *PICKLES)  # the others lie beside tracks too often to be taken for them
ENDINGS = (*IN_FOLDERS, ".db", ".sqlite", ".xml", *WORKBOOKS)  # what cannot be read is told what to export
PLAIN_TEXTS = (".txt", ".dat")


class TrackFault(Exception):
    """What is wrong with a file, without its name."""

    def __init__(self, reason: str, row: int | None = None) -> None:
        super().__init__(reason)
        self.row = row
