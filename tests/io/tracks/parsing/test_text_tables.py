"""Tracks as people really save them."""

import numpy as np
import pandas as pd
import pytest

from flock3d import Flock3DError


def csv(table, **options):
    return table.to_csv(index=False, **options)


def titled(table, *titles):
    return table.set_axis(titles, axis=1)


def moments(table):
    return pd.Timestamp("2024-05-31 23:59:58") + pd.to_timedelta(table.t, "s")


FORMS = {
    "a byte-order mark and CRLF": lambda table: csv(table, lineterminator="\r\n").encode("utf-8-sig"),
    "an old Mac's line ends": lambda table: csv(table, lineterminator="\r"),
    "Excel's Unicode text": lambda table: csv(table, sep="\t").encode("utf-16"),
    "a Windows code page": lambda table: csv(table).encode("cp1252"),
    "semicolons and decimal commas": lambda table: "sep=;\n" + csv(table, sep=";", decimal=","),
    "tabs and decimal commas": lambda table: csv(table, sep="\t", decimal=","),
    "quoted decimal commas": lambda table: csv(table, decimal=",", quoting=1),
    "thousands commas": lambda table: csv(table, float_format="{:,.4f}".format),
    "thousands points": lambda table: csv(table, sep=";", float_format="{:,.4f}".format).translate({44: 46, 46: 44}),
    "aligned with spaces": lambda table: table.to_string(index=False, float_format="%.4f"),
    "spaces after commas": lambda table: csv(table).replace(",", ", "),
    "a title": lambda table: 'Flight 2; "x, y in metres",,\n\n' + csv(table),
    "empty rows and a footer": lambda table: csv(table).replace("\n", "\n\n,,,,,,,\n") + "Total,63\n",
    "a separator at each end": lambda table: csv(table).replace("\n", ",\n"),
    "unsorted and repeated rows": lambda table: pd.concat([table, table[:9]]).sample(frac=1, random_state=1),
    "other columns in another order": lambda table: table.assign(note="a, b", state="TX").iloc[:, ::-1],
    "other titles": lambda table: titled(table, "Time (s)", "Bird ID", "X [m]", "pos_y", "Z_m", "VX", "v_y", "vel z"),
    "other units": lambda table: table.assign(t=1000 * table.t, z=100 * table.z).rename(
        columns={"t": "t_ms", "z": "z (cm)"}
    ),
    "timestamps": lambda table: table.assign(t=moments(table)),
    "times of day across midnight": lambda table: table.assign(t=moments(table).dt.strftime("%H:%M:%S.%f")),
    "minutes and seconds": lambda table: table.assign(t=table.t.map("00:{:04.1f}".format)),
    "a spreadsheet's day numbers": lambda table: table.assign(t=45415.5854 + table.t / 86400),
    "a date and a time": lambda table: table.assign(
        t=moments(table).dt.strftime("%H:%M:%S.%f"), Date=moments(table).dt.strftime("%d.%m.%Y")
    ),
    **{
        form: lambda table, form=form: table.assign(t=moments(table).dt.strftime(form))
        for form in ("%d/%m/%Y %H:%M:%S.%f", "%m/%d/%y %I:%M:%S.%f %p", "%d %b %Y %H:%M:%S.%f", "%B %d, %Y %H:%M:%S.%f")
    },
    "a day number and a time": lambda table: table.assign(
        t=moments(table).dt.strftime("%H:%M:%S.%f"), date=45443 + (table.t >= 2)
    ),
    "a height in feet": lambda table: table.assign(z=table.z / 0.3048).rename(columns={"z": "altitude_ft"}),
    "a height above the sea": lambda table: table.rename(columns={"z": "alt_msl"}),
    "an id in other letters": lambda table: table.assign(id=table.id.mask(table.index == 5, "e\u0301lodie")),
    "a header in a comment": lambda table: "# Flight 2\n#" + csv(table, sep="\t"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(play, circling, form):
    clean, messy = play(circling).tracks, play(FORMS[form](circling), name="messy.csv").tracks
    assert messy.names == clean.names == ["A", "NA", "Élodie"]
    for name in ("times", "positions", "velocities", "states"):
        np.testing.assert_allclose(getattr(messy, name), getattr(clean, name), atol=1e-6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line names the columns"),
        ("t,id,lat,lon\n0,a,147,19", "line 2: latitude .* is not in degrees"),
        ("t,id,east of here,b\n0,1,1,2\n1,1,2,2", "needs x and y.*east of here"),
        ("t,x,y\n0,1,2\n0,2,2", "named id"),
        ("time,id,x,y\n00:00,a,0,0\n00:01,a,10,0", r"line 2: t '00:00' may be hours.*\(mm:ss\)"),
        ("0,1,5.5,6.5\n1,1,6.5,6.5", "4 columns have no titles.*--column"),
        ("t,id,x,X,y\n0,a,1,2,3", "two columns are named x"),
        ("t,id,x (mi),y (mi)\n0,a,1,2", r"x \(mi\) must be in one of m"),
        ("t,id,x,y\n", "no row has a position"),
        ("t,id,x,y\n0,a,1,2\n0,b,1,2", "nothing moves"),
        ("title\nt,id,x,y\n0,a,1,2\n\n1,a,one,2", "line 5: x 'one' is not a number"),
        ("t,id,x,y\n0,a,1,2\n,a,1,3", "line 3: t is missing"),
        ("t,id,x,y\n0,a,1,2\n1,,1,3", "line 3: id is missing"),
        ("t,id,x,y\n0,a,1,2\n1,a,1e20,3", "line 3: x '1e.20' is too large"),
        ("t,id,x,y\n0,a,1,2\n0,a,1,3", "line 3: id 'a' is in two places"),
        ("t,id,x,y\n0,a,1,5,2,5\n1,a,2,5,2,5", "line 2 has more cells than the header"),
        ('t id x y\n0 a 1 2\n1 "b c" 2 2\n1 a 2 5 2', "line 4 has more cells"),
        ('t,id,x,y\n0,a,1,2\n1,"a,2,2', "a row has .* an open quote"),
        ("t,id,x,y\n0,a,1,2\n1,a,2,5,2,5", "line 3 has more cells"),
        ("t\tid\tx\ty\n0\ta\t1,234\t2\n1\ta\t1,240\t2", "line 2: x '1,234' may have a thousands separator"),
        ("t;id;x;y\n0;a;999,5;2\n1;a;1.001;2", "line 3: x '1.001' has a point among decimal commas"),
        ("t,id,x,y\n31/31/2024 10:00,a,1,2", "line 2: t .* is not a time"),
        ("t,id,x,y\n1717164187000,a,1,2", "line 2: t .* milliseconds"),
        ("t,id,x,y\n0,a,0,0\n1,a,900000,0", "further than 100,000 m"),
    ],
)
def test_a_file_that_is_wrong_or_ambiguous_gets_its_cause(play, text, cause):
    with pytest.raises(Flock3DError, match=f"mes pigeons é.csv.*{cause}"):
        play(text)
