"""What a file declares is used. If two readings remain, it is refused with the option that settles it."""

import numpy as np
import pytest

from flock3d import Flock3DError
from tests.io.tracks.helpers import lines, load_rows, summary

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def column(**roles):
    return {"columns": roles}


AMBIGUOUS = {
    "an untitled frame": (
        lines("Bild,id,x,y", lambda n: f"{n // 2 * 5},{n % 2},{n // 2 * 10},{n % 2}"),
        "--column frame=Bild",
        column(frame="Bild"),
        (2, 2),
    ),
    "an untitled time": (lines("Zeit,x,y", lambda n: f"{n / 2},{n},0"), "--column t=Zeit", column(t="Zeit"), (1, 2)),
    "a column that is no frame": (
        lines("area,x,y", lambda n: f"{90 + n * n % 7},{n},0"),
        "--column frame=none",
        column(frame="none"),
        (1, 1),
    ),
    "no time, and a row missing": (
        "id,x,y / a,0,0 / b,0,1 / a,1,0 / b,1,1 / a,2,0",
        "different numbers of rows",
        column(frame="none"),
        (2, 1),
    ),
    "an untitled id, of loggers that tick apart": (
        lines("t,wer,x,y", lambda n: f"{n / 2},{'ab'[n % 2]},{5 * n},{n % 2}", 12),
        "--column id=wer",
        column(id="wer"),
        (2, 10),
    ),
    "an untitled id, of one animal after another": (
        lines("t,wer,x,y", lambda n: f"{n},{n // 6},{n % 6},0", 12),
        "--column id=wer",
        column(id="wer"),
        (2, 1),
    ),
    "two ids": (
        "t,id,x,y,track_fixed / 0,1,0,0,1 / 0,2,5,0,2 / .5,2,1,0,1 / .5,1,6,0,2",
        "--column id=id or --column id=track_fixed",
        column(id="track_fixed"),
        (2, 2),
    ),
    "an id that counts the rows": (
        lines("t,id,track,x,y", lambda n: f"{n // 2},{n},{n % 2},{n // 2},{n % 2}"),
        "--column id=track",
        column(id="track"),
        (2, 1),
    ),
    "slots with ids": (
        "t,id1,x1,y1,id2,x2,y2 / 0,a,0,0,b,0,5 / 1,b,1,0,a,1,5",
        "may not be one",
        column(id="none"),
        (2, 1),
    ),
    "two columns x": ("t,x,x,y / 0,0,0,0 / 1,1,2,0", "--column x=2 or --column x=3", column(x=3), (1, 2)),
    "raw and smoothed": (
        lines("t,x_raw,y_raw,x_smooth,y_smooth", lambda n: f"{n},{n + n % 2},0,{n},0"),
        "--column x=x_raw",
        column(x="x_smooth", y="y_smooth"),
        (1, 1),
    ),
    "day and month": (
        "t,x,y / 01/02/2024 23:59:59,0,0 / 02/02/2024 00:00:01,2,0",
        "tracks.dates=dmy .* or mdy",
        {"dates": "dmy"},
        (1, 1),
    ),
    "a short year first": (
        "t,x,y / 24-05-30 23:59:59,0,0 / 24-05-31 00:00:01,2,0",
        "tracks.dates=.*ymd",
        {"dates": "ymd"},
        (1, 1),
    ),
    "days or seconds": (
        "time,x,y / 45415.5,0,0 / 45415.505,432,0",
        "tracks.time_unit=days or s",
        {"time_unit": "days"},
        (1, 1),
    ),
    "hours or minutes": ("t,x,y / 75:00,0,0 / 75:02,2,0", "tracks.time_unit=hh:mm", {"time_unit": "mm:ss"}, (1, 1)),
    "seconds from midnight": (
        "date,t,x,y / 2024-05-01,86398,0,0 / 2024-05-01,86399,1,0 / 2024-05-02,0,2,0 / 2024-05-02,1,3,0",
        "--column date=date",
        column(date="date"),
        (1, 1),
    ),
    "a depth": ("t,x,y,depth / 0,0,0,1 / 1,3,0,5", "--column z=depth", {"up": "z"} | column(z="depth"), (1, 5)),
    "an animal with no height": (
        "t,id,x,y,z / 0,a,0,0,1 / 1,a,1,0,2 / 0,b,0,1, / 1,b,1,1,",
        "'b' never has a height.*--column z=none",
        column(z="none"),
        (2, 1),
    ),
    "a set with no z": ("t,x1,y1,z1,x2,y2 / 0,0,0,0,0,1 / 1,1,0,5,1,1", "2 has no z", column(z="none"), (2, 1)),
    "a height now and then": ("t,x,y,z / 0,0,0,1 / 1,1,0, / 2,2,0,", "under half", column(z="none"), (1, 1)),
    "a height for each animal": (
        "t,id,x,y,height-above-ellipsoid,height-above-msl / 0,a,0,0,90, / 1,a,1,0,90, / 0,b,0,1,,45 / 1,b,1,1,,45",
        "'height-above-ellipsoid' and 'height-above-msl'",
        column(z="none"),
        (2, 1),
    ),
    "an accelerometer beside degrees": (
        "t,lon,lat,x,y,z / 0,10,0,1,2,900 / 1,10.0001,0,2,1,-300",
        "--column z=none",
        column(z="none"),
        (1, 11.132),
    ),
    "velocities that belie the positions": (
        "t,x,y,vx,vy / 0,0,0,7,0 / 1,1,0,7,0",
        "7 times.*--column vx=none",
        column(vx="none"),
        (1, 1),
    ),
    "positions that belie the velocities": (
        "t,x,y,vx,vy / 0,0,0,7,0 / 1,1,0,7,0",
        "--column vx=NAME",
        column(vx="vx"),
        (1, 7),
    ),
    "an arena's corner among the body points": (
        lines("frame,id,head.x,head.y,corner.x,corner.y", lambda n: f"{n},a,{n},0,9,9", 30),
        "corner stay still.*--point head",
        {"point": "head"},
        (1, 1),
    ),
    "a body point that is mostly lost": (
        lines("frame,id,a.x,a.y,b.x,b.y,c.x,c.y", lambda n: f"{n},1,{n},0,{n},2," + ("," if n else "0,4")),
        "83% of its poses lack.*--point a",
        {"point": "a,b"},
        (1, 1),
    ),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_two_readings_are_refused_with_the_option_that_settles_them(case):
    rows, advice, options, right = AMBIGUOUS[case]
    with pytest.raises(Flock3DError, match=advice):
        load_rows(rows)
    assert summary(load_rows(rows, **options)) == right


CLEAR = {
    "ids that are equal as numbers": (
        lines("t,id,x,y", lambda n: f"{n // 2},{['1.1', '1.10'][n % 2]},{n // 2},0"),
        2,
        1,
    ),
    "ids with and without zeros": (lines("t,id,x,y", lambda n: f"{n},{['007', '7'][n // 3]},{n},0"), 2, 1),
    "ids in two cases, far apart": (lines("t,id,x,y", lambda n: f"{n},{'aA'[n // 3]},{n},{n // 3 * 50}"), 2, 1),
    "ids in two cases, on one track": (lines("t,id,x,y", lambda n: f"{n},{'aA'[n // 3]},{n},0"), 1, 1),
    "ids and no time": (lines("id,x,y", lambda n: f"{n % 2},{n // 2},{n % 2}"), 2, 1),
    "a count of the rows": (lines(",x,y", lambda n: f"{n},{n},0"), 1, 1),
    "a flag that is no id": (lines("t,x,y,fix", lambda n: f"{n},{n},0,{n % 2}", 12), 1, 1),
    "a second id that agrees": (lines("t,id,name,x,y", lambda n: f"{n // 2},{n % 2},{'ab'[n % 2]},{n // 2},0"), 2, 1),
    "an animal seen once": ("t,id,x,y / 0,a,0,0 / 1,a,1,0 / 1,b,1,3", 2, 1),
    "one place too many": (lines("t,id,x,y", lambda n: f"{n},a,{n},0", 99).replace("y", "y / 50,a,900,0"), 1, 1),
    "the same column twice": ("frame,x,y,frame / 0,0,0,0 / 1,1,0,1", 1, 1),
    "rows that end in commas": ("t,id,x,y / 0,0,0,0,, / 0,1,0,1,, / 1,0,1,0,, / 1,1,1,1,,", 2, 1),
    "units after a slash": ("# framerate: 25 fps / # id frame x/cm y/cm / 1 0 0 9 / 1 1 4 9 / 1 2 8 9", 1, 1),
    "units on a line of their own": ("t,x,y / ms,cm,cm / 0,0,0 / 10,1,0", 1, 1),
    "units in full-width brackets": ("t,x\uff08cm\uff09,y\uff08cm\uff09 / 0,0,0 / 1,100,0", 1, 1),
    "words of flock3d's own": ("t,x,y,effort,state / 0,0,0,high,TX / 1,1,0,high,TX", 1, 1),
    "animals a and b": (lines("a_x,a_y,b_x,b_y", lambda n: f"{n},0,{n},5"), 2, 1),
    "a head and a tail": (lines("head_x,head_y,tail_x,tail_y", lambda n: f"{n + 9},0,{n},0"), 1, 1),
    "two heads and tails": (
        lines(",".join(f"{a}_{b}_{c}" for a in "ab" for b in ("head", "tail") for c in "xy"), lambda n: f"{n},0," * 4),
        2,
        1,
    ),
    "degrees beside two UTM zones": (
        "t,lon,lat,utm-easting,utm-northing / 0,5.9999,0,833967,0 / 1,6,0,166021,0 / 2,6.0001,0,166032,0",
        1,
        11.132,
    ),
    "metres beside the site's degrees": ("t,x,y,lat,lon / 0,0,0,47,19 / 1,1,0,47,19", 1, 1),
    "two heights that agree": ("t,x,y,altitude,alt_msl / 0,0,0,50,5 / 1,3,0,54,9", 1, 5),
    "seconds that run on through a date": ("t,date,x,y / 0,2024-05-01,0,0 / 1,2024-05-02,1,0", 1, 1),
    "dates as eight digits": ("date,x,y / 20240531,0,0 / 20240601,86400,0", 1, 1),
    "a new century": ("t,x,y / 31/12/99 23:59:59,0,0 / 01/01/00 00:00:01,2,0", 1, 1),
    "a change of time zone": ("t,x,y / 31.03.2024 01:59:59+01:00,0,0 / 31.03.2024 03:00:01+02:00,2,0", 1, 1),
    "true times that look rounded": (
        lines("frame,t,x,y", lambda n: f"{n},{n / 30:.2f},{round(n / 30, 2)},0", 40),
        1,
        1,
    ),
    "a dropped frame": (lines("t,x,y", lambda n: f"{(n + (n > 20)) / 10},{(n + (n > 20)) / 10},0", 40), 1, 1),
}


@pytest.mark.parametrize("case", CLEAR)
def test_a_file_with_one_reading_gives_it(case):
    rows, *right = CLEAR[case]
    assert summary(load_rows(rows)) == tuple(right)


def test_ids_come_out_as_written():
    assert list(load_rows(CLEAR["ids that are equal as numbers"][0]).individuals().index) == ["1.1", "1.10"]
    assert list(load_rows("t,id,x,y / 0,7.0,0,0 / 1,7.0,1,0").individuals().index) == [7]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("t,easting,northing,zone / 0,833967,0,31N / 1,166021,0,32N", {}, "not on one map"),
        ("t,x,y / 2024-05-01 10:00:00+02:00,0,0 / 2024-05-01 10:00:01,1,0", {}, "line 3: .* no time zone"),
        ("t,x,y / 13/05/2024 10:00,0,0 / 05/14/2024 10:00,1,0", {}, "is not a time"),
        ("t,lon,lat / 0,10,0 / 1,10.1,0", {"scale": 2}, "leave out --scale"),
        ("t,x (px),y (px),z (m) / 0,0,0,0 / 1,1,0,1", {}, "both pixels and lengths"),
    ],
)
def test_what_has_no_right_reading_gets_its_cause(rows, options, cause):
    with pytest.raises(Flock3DError, match=cause):
        load_rows(rows, **options)


@pytest.mark.parametrize("titles", [("x", "y", "Altitude (m)"), ("easting", "northing", "height")])
def test_a_column_that_is_titled_as_height_points_up(play, circling, titles):
    named = circling.rename(columns=dict(zip("xyz", titles, strict=True)))
    assert np.array_equal(play(named, up=None, name="named.csv").tracks.positions, play(circling).tracks.positions)


def test_the_height_of_a_box_round_the_bird_is_no_height(play):
    assert np.ptp(play("t,id,x,y,width,height\n0,a,1,2,3,4\n1,a,2,2,3,9").tracks.positions[1]) == 0
