import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from flock3d import Flock3DError, load_tracks

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def workbook(name):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")


def database(name):
    with closing(sqlite3.connect(name)) as connection:
        connection.execute("CREATE TABLE fixes (t, x, y)")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", '<?xml version="1.0"?>\n<fixes><fix t="0,5" x="1"/></fixes>', "XML.*CSV"),
        ("a.xml", '<?xml version="1.0"?>\n<TrackMate version="7"/>', "TrackMate's XML.*spots as CSV"),
        ("a.gpx", '<gpx><rte><rtept lat="1" lon="2"/></rte></gpx>', "no track points with a time"),
        ("a.gpx", "<gpx><trk>", "damaged"),
        ("a.gpx", '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx/>', "entities"),
        ("a.csv", '[{"t": 0, "x": 1}]', "JSON.*CSV"),
        ("a.sqlite", database, "SQLite.*CSV"),
        ("a.xlsx", workbook, "workbook.*CSV"),
        ("a.csv", workbook, "workbook.*CSV"),
    ],
)
def test_a_file_of_another_kind_is_told_what_it_is(name, content, cause):
    content(name) if callable(content) else Path(name).write_text(content)
    with pytest.raises(Flock3DError, match=cause):
        load_tracks(name)
