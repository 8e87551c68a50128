"""Every format gives the same measures of the same two animals."""

import numpy as np
import pandas as pd
import pytest

from flock3d import Flock3DError, load_tracks
from tests.io.tracks.readers.samples import (
    LONG,
    PLACES,
    a_file_each,
    deeplabcut,
    idtracker,
    matlab,
    matlab_7_3,
    mot,
    sleap,
    sleap_csv,
    trex,
    trex_csv,
    wide,
    write_csv,
)

pytestmark = pytest.mark.usefixtures("in_empty_folder")
NUMBERED = {"columns": {"frame": 1, "id": 2, "x": 3, "y": 4}}
FILES = {
    "a long table": (lambda: write_csv("long.csv", LONG), {}),
    "a DataFrame": (lambda: LONG, {}),
    "a file each": (a_file_each, {}),
    "a wide table": (wide, {}),
    "a wide table with names": (lambda: wide(titles=["Anna_x", "Anna_y", "x Bo", "y Bo"]), {}),
    "no header": (lambda: write_csv("bare.dat", LONG, header=False, sep="\t"), NUMBERED),
    "other titles": (
        lambda: write_csv("o.csv", LONG.set_axis(list("pqrs"), axis=1)),
        {"columns": dict(zip(LONG, "pqrs", strict=True))},
    ),
    "idtracker.ai": (idtracker, {}),
    "DeepLabCut": (deeplabcut, {}),
    "SLEAP": (sleap, {}),
    "SLEAP as CSV": (sleap_csv, {}),
    "MOT": (mot, {}),
    "a matrix": (lambda: matlab({"m": LONG.to_numpy(), "note": "words"}), NUMBERED),
    "a struct": (lambda: matlab({"s": {name: LONG[name].to_numpy(float) for name in LONG}}), {}),
    "a struct each": (
        lambda: matlab(
            {
                f"fish{id}": {name: rows[name].to_numpy() for name in ("frame", "x", "y")}
                for id, rows in LONG.groupby("id")
            }
        ),
        {},
    ),
    "two matrices": (lambda: matlab({"x": PLACES[..., 0], "y": PLACES[..., 1]}), {}),
    "an indexed DataFrame": (lambda: LONG.set_index(["frame", "id"]), {}),
    "a wide table with velocities and blank lines": (
        lambda: write_csv("w.csv", pd.read_csv(wide()).assign(a_vel_x=1, a_vel_y=2), lineterminator="\r\r\n"),
        {},
    ),
    "files whose animals all have the id 1": (
        lambda: [write_csv(f"{id}.csv", rows.assign(id=1)) for id, rows in LONG.groupby("id")],
        {},
    ),
    "MOT with titles": (
        lambda: write_csv(
            "t.csv",
            pd.read_csv(mot(), names=["frame", "id", "bb_left", "bb_top", "bb_width", "bb_height", "conf", *"xyz"]),
        ),
        {},
    ),
    "MATLAB 7.3": (matlab_7_3, NUMBERED),
    "an array": (lambda: np.save("a.npy", PLACES) or "a.npy", {}),
}


def check(tracks, metres_a_unit, frames_a_second):
    speeds, first = tracks.individuals().speed, tracks.measures().iloc[0]
    assert list(speeds) == pytest.approx(np.array([3, 4]) * metres_a_unit * frames_a_second)
    assert (first.polarization, first.nearest_distance) == pytest.approx((0.5**0.5, np.hypot(80, 40) * metres_a_unit))


@pytest.mark.parametrize("kind", FILES)
def test_a_file_gives_its_animals_speeds_in_metres_and_seconds(kind):
    write, options = FILES[kind]
    tracks = load_tracks(write(), frame_rate=20, scale=0.01, **options)
    check(tracks, 0.01, 20)
    assert tracks.units == ("m", "s")


@pytest.mark.parametrize(
    ("write", "units", "metres", "rate"),
    [
        (wide, ("units", "frame"), 1, 1),
        (deeplabcut, ("px", "frame"), 1, 1),
        (idtracker, ("px", "s"), 1, 10),
        (trex, ("m", "s"), 0.01, 10),
        (trex_csv, ("m", "s"), 0.01, 10),
    ],
)
def test_with_no_options_it_is_in_the_files_own_units_and_says_so(write, units, metres, rate):
    tracks = load_tracks(write())
    check(tracks, metres, rate)
    assert tracks.units == units


@pytest.mark.parametrize("write", [deeplabcut, sleap, sleap_csv])
def test_a_named_body_point_stands_for_the_animal(write):
    starts = [tuple(load_tracks(write(), point=point).to_pandas().loc[0, ["x", "z"]]) for point in (None, "Head")]
    assert starts == [(100.5, 50.5), (102.5, 51.5)]
    with pytest.raises(Flock3DError, match="no body point 'nose'; it has head, tail"):
        load_tracks(write(), point="nose")
