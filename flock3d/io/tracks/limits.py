"""How much may be read as tracks."""

from flock3d.io.tracks.errors import TrackDataError

MOST_MEGABYTES = 500  # of a file that is read whole: text, or MATLAB's before version 7.3
MAX_ARRAY_FILE_MEGABYTES = 20_000  # of a file whose arrays can be sized before they are read
MOST_ROWS = 10_000_000  # in all files together
MOST_NUMBERS = 200_000_000  # in a file's arrays, once they are decompressed
MOST_FILES = 5000


def check_row_count(count: float) -> None:
    if count > MOST_ROWS:
        raise TrackDataError(f"it holds more than the limit of {MOST_ROWS:,} rows")


def check_number_count(count: float) -> None:
    if count > MOST_NUMBERS:
        raise TrackDataError(f"it holds more than the limit of {MOST_NUMBERS:,} numbers")
