"""What is peculiar to each tracker's files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest

from flock3d import Flock3DError, load_tracks
from tests.io.tracks.helpers import lines, load_rows, summary
from tests.io.tracks.readers.samples import write_csv

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def deeplabcut(lost):
    """An animal at 2 pixels a frame, with other cells for its tail in frame 3."""
    header = "scorer" + ",net" * 6 + " / bodyparts" + ",head" * 3 + ",tail" * 3 + " / coords" + ",x,y,likelihood" * 2
    return lines(header, lambda n: f"{n},{440 + 2 * n},300,0.9," + (lost if n == 3 else f"{400 + 2 * n},300,0.9"), 8)


@pytest.mark.parametrize("lost", ["-1,-1,-1", "-1,-1,1", ",,", "17,905,0.01"])
def test_a_point_that_deeplabcut_did_not_find_moves_no_animal(lost):
    assert summary(load_rows(deeplabcut(lost))) == (1, 2)


def test_the_likelihood_that_a_point_needs_can_be_set():
    rows = deeplabcut(",,").replace("0.9", "0.4")
    with pytest.raises(Flock3DError, match=r"tracks\.likelihood"):
        load_rows(rows)
    assert summary(load_rows(rows, likelihood=0.3)) == (1, 2)


@pytest.mark.parametrize(
    ("dims", "attributes"),
    [
        (["frame", "track", "node", "xy"], None),
        (["node", "xy", "frame", "track"], None),
        (["track", "xy", "node", "frame"], {}),
        (["frame", "node", "xy", "track"], {"transpose": False}),
    ],
)
def test_sleaps_axes_are_as_it_declares_though_all_but_one_have_one_length(dims, attributes):
    poses = np.zeros((30, 2, 2, 2)) + np.arange(8).reshape(2, 2, 2)
    poses[..., 0] += 2 * np.arange(30)[:, None, None]
    with h5py.File("v.h5", "w") as file:
        file["tracks"] = poses.transpose([["frame", "track", "node", "xy"].index(each) for each in dims])
        file["node_names"], file["track_names"] = [b"head", b"tail"], [b"a", b"b"]
        file.attrs.update(attributes or {})
        if attributes is None:
            file["tracks"].attrs["dims"] = json.dumps(dims)
    assert summary(load_tracks("v.h5")) == (2, 2)


SLEAP = {
    "slots that change hands": lines(
        "frame_idx,inst0.track,inst0.body.x,inst0.body.y,inst1.track,inst1.body.x,inst1.body.y",
        lambda n: f"{n},b,{n},50,a,{n},10" if n == 2 else f"{n},a,{n},10,b,{n},50",
    ),
    "named tracks": lines(
        "frame_idx,a.track_score,a.body.x,a.body.y,b.track_score,b.body.x,b.body.y", lambda n: f"{n},1,{n},0,1,{n},9"
    ),
    "a row for each point": lines(
        "frame_idx,node,x,y,track", lambda n: f"{n // 4},{'ht'[n % 2]},{n // 4},{n % 4},{'ab'[n // 2 % 2]}", 12
    ),
    "a lost point and an untracked instance": lines(
        "track,frame_idx,instance.score,head.x,head.y,tail.x,tail.y / ,0,1,7,7,8,8",
        lambda n: f"{'ab'[n % 2]},{n // 2},1,{40 + n // 2},0," + ("," if n == 4 else f"{n // 2},0"),
        12,
    ),
}
SLEAP["other letters"] = SLEAP["slots that change hands"].replace("frame_idx", "Frame Idx").replace("inst", "Inst")


@pytest.mark.parametrize("form", SLEAP)
def test_in_sleaps_csv_an_animal_is_a_track(form):
    tracks = load_rows(SLEAP[form])
    assert (summary(tracks), list(tracks.individuals().index), tracks.units) == ((2, 1), ["a", "b"], ("px", "frame"))


def test_trex_is_not_believed_where_it_marks_the_animal_missing():
    header = "frame,X#wcentroid (cm),Y#wcentroid (cm),frame,missing,time"
    rows = lines(header, lambda n: f"{n}.000,{n if n != 3 else 2},4,{n}.000,{int(n == 3)},{n / 10}", 7)
    assert summary(load_rows(rows)) == (1, 0.1)
    with pytest.raises(Flock3DError, match="no body point 'nose'; it has wcentroid"):
        load_rows(rows, point="nose")


def test_idtrackers_csv_has_the_rate_that_lies_beside_it():
    Path("attributes.json").write_text('{"frames_per_second": 300}')
    tracks = load_rows(lines("time,x1,y1,x2,y2", lambda n: f"{n / 300:.3f},{n},0,{n},5"))
    assert (summary(tracks), tracks.units) == ((2, 300), ("px", "s"))


def test_fasttracks_text_and_database_give_the_body_or_a_named_point():
    frames = np.arange(4).repeat(3)
    table = pd.DataFrame({"xHead": 3 * frames, "xBody": 2 * frames, "xTail": frames, "imageNumber": frames})
    table = table.assign(yHead=0, yBody=[20, 40, 60] * 4, yTail=0, id=[0, 1, 2] * 4)
    Path("result").mkdir()
    table.to_csv("result/tracking.txt", sep="\t", index=False)
    with closing(sqlite3.connect("result/tracking.db")) as database:
        table.to_sql("tracking", database)
    for source in ("result", "result/tracking.txt", "result/tracking.db"):
        assert (summary(load_tracks(source)), summary(load_tracks(source, point="head"))) == ((3, 2), (3, 3))


def trackmate(units, last="ID9,9,,5,5,0,0,0"):
    header = "LABEL,ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME"
    header += f" / Label,Spot ID,Track ID,X,Y,Z,T,Frame / ,,,{units}," if units else ""
    spots = lines(header, lambda n: f"ID{n},{n},{n // 3},{n % 3 * 100},{n // 3 * 500},0.0,{n % 3 / 2},{n % 3}")
    return f"{spots} / {last}"


@pytest.mark.parametrize(
    ("written", "speed", "units"),
    [
        ("(mm),(mm),(mm),(sec)", 0.2, ("m", "s")),
        ("(µm),(µm),(µm),(min)", 200e-6 / 60, ("m", "s")),
        ("(pixel),(pixel),(pixel),(frame)", 100, ("px", "frame")),
        ("( ),( ),( ),(sec)", 200, ("units", "s")),
        ("", 100, ("units", "frame")),
    ],
)
def test_trackmates_spots_are_flat_tracks_in_the_units_under_its_header(written, speed, units):
    tracks = load_rows(trackmate(written))
    assert (summary(tracks), tracks.units, tracks.to_pandas().y.nunique()) == ((2, speed), units, 1)


def test_a_track_that_splits_is_no_animal():
    with pytest.raises(Flock3DError, match="line 8: TRACK_ID '1' splits or merges"):
        load_rows(trackmate("", last="ID9,9,1,5,5,0,1,2"))


def test_in_movebank_an_animal_keeps_its_name_when_its_tag_changes():
    header = "timestamp,location-long,location-lat,tag-local-identifier,individual-local-identifier"
    rows = lines(header, lambda n: f"2020-05-01 10:00:0{n},{10 + n / 1e4},0,{n // 3},{'A' * (n < 7)}", 8)
    assert summary(load_rows(rows)) == (1, 11.132)


def test_movebank_across_the_date_line_gives_true_distances_and_says_what_it_left_out():
    steps = np.arange(10)
    fixes = {"timestamp": [f"2020-01-01 00:00:0{step}.000" for step in steps], "visible": "true"}
    fixes |= {"location-long": (359.9995 + 1e-4 * steps) % 360 - 180, "height-above-msl": 50}
    table = pd.concat(
        pd.DataFrame(fixes | {"location-lat": 60 + north, "individual-local-identifier": name})
        for name, north in (("=A", 0), ("B", 1e-3))
    )
    extra = table[:2].assign(**{"location-lat": 61, "visible": ["true", "false"]})
    tracks = load_tracks(write_csv("m.csv", pd.concat([table, extra])))
    # At 60° on WGS 84, a degree is 55,800 m of longitude and 111,412 m of latitude.
    assert tuple(tracks.measures().mean()[["mean_speed", "nearest_distance"]]) == pytest.approx(
        (5.58, 111.412), rel=1e-4
    )
    assert tracks.neighbors().set_index("id").left["=A"].mean() > 111, "flying east, north is to the left"
    assert ("(1): rows that are marked as not" in tracks.report, "(1): rows at a time" in tracks.report) == (True, True)


def test_petracks_z_is_up():
    rows = lines("# PeTrack project: a.pet / # framerate: 25 fps / # id frame x/m y/m z/m", lambda n: f"1 {n} 0 {n} 2")
    assert set(load_rows(rows).to_pandas().y) == {2}


def gpx(name, *tracks, version="1/1"):
    """Each track is a name and a latitude, and goes east at a ten-thousandth of a degree a second."""
    point = '<trkpt lat="{}" lon="10.000{n}"><ele>50</ele><time>2024-05-01T10:00:0{n}Z</time></trkpt>'
    body = "".join(
        f"<trk><name>{title}</name><trkseg>{''.join(point.format(lat, n=n) for n in range(3))}</trkseg></trk>"
        for title, lat in tracks
    )
    Path(name).write_text(f'<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/{version}">{body}</gpx>')
    return name


@pytest.mark.parametrize(
    ("write", "names"),
    [
        (lambda: gpx("two.gpx", ("a", 0), ("b", 1e-4)), ["a", "b"]),
        (lambda: gpx("two.xml", ("LOG", 0), ("LOG", 1e-4), version="1/0"), ["LOG 1", "LOG 2"]),
        (lambda: [gpx("a.gpx", ("LOG", 0)), gpx("b.gpx", ("LOG", 1e-4))], ["a", "b"]),
    ],
)
def test_in_gpx_each_track_is_an_animal(write, names):
    tracks = load_tracks(write())
    assert (summary(tracks), list(tracks.individuals().index)) == ((2, 11.132), names)
    assert tracks.measures().nearest_distance.mean() == pytest.approx(11.057, rel=1e-3)
