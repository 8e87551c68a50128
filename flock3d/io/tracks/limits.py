"""How much may be read as tracks."""

from flock3d.io.tracks.errors import TrackDataError

MAX_MEGABYTES = 500  # of a file that is read whole: text, or MATLAB's before version 7.3
MAX_ARRAY_FILE_MEGABYTES = 20_000  # of a file whose arrays can be sized before they are read
MAX_ROWS = 10_000_000  # in all files together
MAX_NUMBERS = 200_000_000  # in a file's arrays, once they are decompressed
MAX_FILES = 5000


def check_row_count(count: float) -> None:
    if count > MAX_ROWS:
        raise TrackDataError(f"it holds more than the limit of {MAX_ROWS:,} rows")


def check_number_count(count: float) -> None:
    if count > MAX_NUMBERS:
        raise TrackDataError(f"it holds more than the limit of {MAX_NUMBERS:,} numbers")
