"""FastTrack's tracking.db: the same columns as its tracking.txt, in the SQLite table `tracking`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pandas as pd

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import MAX_ROWS
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.readers import fasttrack

TITLES = ("imageNumber", "id", *(axis + point.title() for point in fasttrack.POINTS for axis in "xy"))


def recognizes(source: Source) -> bool:
    if not source.head.startswith(b"SQLite format 3\0"):
        return False
    with _connect(source) as database:
        # Accept only a real table. A view is a program, which might never end.
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name = 'tracking'")
        columns = database.execute("SELECT name FROM pragma_table_info('tracking')")
        return bool(tables.fetchall()) and set(TITLES) <= {name for (name,) in columns}


def read(source: Source) -> RawTable:
    with _connect(source) as database:
        data = pd.read_sql(f"SELECT {', '.join(TITLES)} FROM tracking LIMIT {MAX_ROWS + 1}", database)
    return fasttrack.read(Source.from_data_frame(data, source.settings))


@contextmanager
def _connect(source: Source) -> Iterator[sqlite3.Connection]:
    assert source.path
    try:
        with closing(sqlite3.connect(f"{source.path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except (sqlite3.Error, pd.errors.DatabaseError) as error:
        raise TrackDataError("it is an SQLite database that is damaged or locked; export its tracks as CSV") from error
