"""The table of readers. Each is a file that `recognizes` a source and can `read` it; none runs anything in it."""

from typing import Protocol

from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_readable
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.io.tracks.readers import (
    deeplabcut,
    fasttrack,
    fasttrack_database,
    gpx,
    idtracker_csv,
    idtracker_hdf5,
    mot,
    movebank,
    petrack,
    sleap_csv,
    sleap_hdf5,
    trackmate,
    trex,
    unsupported,
)

LARGEST = 20_000  # MB, of a file whose arrays are sized before they are read


class Reader(Protocol):
    def recognizes(self, source: Source) -> bool: ...
    def read(self, source: Source) -> Sheet: ...


# The first to recognize a source reads it. Asking for a column parses it as a table, so what is no table comes first.
READERS: tuple[Reader, ...] = (
    gpx,
    fasttrack_database,
    unsupported,
    deeplabcut,
    sleap_hdf5,
    idtracker_hdf5,
    idtracker_csv,
    sleap_csv,
    trex,
    fasttrack,
    trackmate,
    movebank,
    petrack,
    mot,
)


def read_sheet(source: Source) -> Sheet:
    """What no reader recognizes is a plain table."""
    if source.path:
        check_readable(source.path, LARGEST)
    try:
        reader = next((each for each in READERS if each.recognizes(source)), None)
        return reader.read(source) if reader else source.table
    except OSError as error:
        reason = error.strerror or f"it is damaged, or not a {source.ending} file"
        raise Flock3DError(f"cannot read {source.path}: {reason}") from error
