"""Choosing the reader for a file."""

from importlib import import_module
from typing import Protocol, cast

from flock3d.core.errors import Flock3DError
from flock3d.core.files.reading import check_readable
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.formats import READERS, ReaderEntry
from flock3d.io.tracks.limits import MAX_ARRAY_FILE_MEGABYTES
from flock3d.io.tracks.parsing.raw_table import RawTable


class Reader(Protocol):
    """A module in this package. It must never run anything that a file holds, such as a pickle or an SQL view."""

    def recognizes(self, source: Source) -> bool: ...
    def read(self, source: Source) -> RawTable: ...


def import_reader(entry: ReaderEntry) -> Reader:
    return cast(Reader, import_module(f"{__package__}.{entry.module}"))


def read_raw_table(source: Source) -> RawTable:
    """A source that no reader recognizes is read as a plain table."""
    if source.path:
        check_readable(source.path, MAX_ARRAY_FILE_MEGABYTES)
    try:
        for reader in map(import_reader, READERS):
            if reader.recognizes(source):
                return reader.read(source)
        return source.table
    except OSError as error:
        reason = error.strerror or f"it is damaged, or not a {source.suffix} file"
        raise Flock3DError(f"cannot read {source.path}: {reason}") from error
