"""FastTrack's tracking.db: the columns of its text, in the SQLite table `tracking`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pandas as pd

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import MOST_ROWS, TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.io.tracks.readers import fasttrack

COLUMNS = ("imageNumber", "id", *(axis + point.title() for point in fasttrack.POINTS for axis in "xy"))


def recognizes(source: Source) -> bool:
    if not source.head.startswith(b"SQLite format 3\0"):
        return False
    with _opened(source) as database:
        # A view is a program, which might never end.
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name = 'tracking'")
        columns = database.execute("SELECT name FROM pragma_table_info('tracking')")
        return bool(tables.fetchall()) and set(COLUMNS) <= {name for (name,) in columns}


def read(source: Source) -> Sheet:
    with _opened(source) as database:
        table = pd.read_sql(f"SELECT {', '.join(COLUMNS)} FROM tracking LIMIT {MOST_ROWS + 1}", database)
    return fasttrack.read(Source.of_data_frame(table, source.settings))


@contextmanager
def _opened(source: Source) -> Iterator[sqlite3.Connection]:
    assert source.path
    try:
        with closing(sqlite3.connect(f"{source.path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except (sqlite3.Error, pd.errors.DatabaseError) as error:
        raise TrackFault("it is an SQLite database that is damaged or locked; export its tracks as CSV") from error
