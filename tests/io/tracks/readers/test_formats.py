"""Each tracker's file, built here to its maker's layout, holds the same two animals."""

import pickle
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io

from flock3d import Flock3DError, load_scene, load_tracks

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FRAMES = np.arange(12)
# Frames, animals, x and y: one goes 3 pixels a frame to the right, and the other 4 down.
PLACES = np.stack([np.c_[100.5 + 3 * FRAMES, 50.5 + 0 * FRAMES], np.c_[20.5 + 0 * FRAMES, 10.5 + 4 * FRAMES]], axis=1)
POSES = PLACES[:, :, None] + [[2, 1], [-2, -1]]  # a head and a tail
LONG = pd.DataFrame(
    {"frame": FRAMES.repeat(2), "id": [1, 2] * 12, **dict(zip("xy", PLACES.reshape(-1, 2).T, strict=True))}
)
NUMBERED = {"columns": {"frame": 1, "id": 2, "x": 3, "y": 4}}


def written(name, table, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(name, **{"index": False} | options)
    return name


def a_file_each():
    for id, rows in LONG.groupby("id"):
        written(f"herd/goat {id}.txt", rows.drop(columns="id"), sep=" ")
    Path("herd/README.txt").write_text("Two goats, on 3 May.\nAsk before use.")
    Path("herd/ages.csv").write_text("name,age,mass\n1,3,40\n2,4,45")
    return "herd"


def wide(name="wide.csv", titles=("x1", "y1", "x2", "y2")):
    return written(name, pd.DataFrame(PLACES.reshape(12, 4), columns=titles))


def trex():
    for id in (0, 1):
        x, y = PLACES[:, id].T
        arrays = {"X#wcentroid": x, "Y#wcentroid": y, "X": 2 * x, "Y": y, "VX": 9 + x, "VY": y, "frame": FRAMES}
        np.savez(
            f"v_id{id}.npz", **arrays, time=FRAMES / 10, id=[id], frame_rate=[10], cm_per_pixel=[0.5], video_size=[9, 9]
        )
    return ["v_id0.npz", "v_id1.npz"]


def trex_csv():
    titles = ["X#wcentroid (cm)", "Y#wcentroid (cm)"]
    tables = (pd.DataFrame(PLACES[:, id], columns=titles).assign(frame=FRAMES, time=FRAMES / 10) for id in (0, 1))
    return [written(f"v_fish{id}.csv", table) for id, table in enumerate(tables)]


def idtracker():
    Path("session/trajectories").mkdir(parents=True)
    with h5py.File("session/trajectories/trajectories.h5", "w") as file:
        file["trajectories"], file["areas/mean"] = PLACES, [1, 2]
        file.attrs.update(frames_per_second=10, identities_labels=["a", "b"], length_unit=-1)
    return "session"


def deeplabcut():
    levels = [["net"], ["a", "b"], ["head", "tail"], ["x", "y", "likelihood"]]
    titles = pd.MultiIndex.from_product(levels, names=["scorer", "individuals", "bodyparts", "coords"])
    table = pd.DataFrame(np.pad(POSES, [(0, 0)] * 3 + [(0, 1)], constant_values=1).reshape(12, -1), columns=titles)
    table["net", "single", "corner", "x"] = table["net", "single", "corner", "y"] = 5.0
    return written("dlc.csv", table, index=True)


def sleap():
    with h5py.File("v.analysis.h5", "w") as file:
        file["tracks"], file["node_names"], file["track_names"] = (
            POSES.transpose(1, 3, 2, 0),
            [b"head", b"tail"],
            [b"a", b"b"],
        )
    return "v.analysis.h5"


def sleap_csv():
    table = pd.DataFrame(POSES.reshape(24, 4), columns=["head.x", "head.y", "tail.x", "tail.y"])
    return written("s.csv", table.assign(track=["a", "b"] * 12, frame_idx=LONG.frame, **{"instance.score": 1}))


def mot():
    sizes = 2 + 2 * LONG.frame
    return written(
        "gt.txt",
        LONG.assign(x=LONG.x - sizes / 2, y=LONG.y - sizes, w=sizes, h=2 * sizes, c=1, a=-1, b=-1, d=-1),
        header=False,
    )


def matlab(variables):
    scipy.io.savemat("m.mat", variables)
    return "m.mat"


def matlab_7_3():
    with h5py.File("m.mat", "w", userblock_size=512) as file:
        file["tracks"] = LONG.to_numpy().T
    with Path("m.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")
    return "m.mat"


FILES = {
    "a long table": (lambda: written("long.csv", LONG), {}),
    "a DataFrame": (lambda: LONG, {}),
    "a file each": (a_file_each, {}),
    "a wide table": (wide, {}),
    "a wide table with names": (lambda: wide(titles=["Anna_x", "Anna_y", "x Bo", "y Bo"]), {}),
    "no header": (lambda: written("bare.dat", LONG, header=False, sep="\t"), NUMBERED),
    "other titles": (
        lambda: written("o.csv", LONG.set_axis(list("pqrs"), axis=1)),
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
        lambda: written("w.csv", pd.read_csv(wide()).assign(a_vel_x=1, a_vel_y=2), lineterminator="\r\r\n"),
        {},
    ),
    "files whose animals all have the id 1": (
        lambda: [written(f"{id}.csv", rows.assign(id=1)) for id, rows in LONG.groupby("id")],
        {},
    ),
    "MOT with titles": (
        lambda: written(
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


def test_movebank_across_the_date_line_gives_true_distances_and_says_what_it_left_out():
    steps = np.arange(10)
    fixes = {"timestamp": [f"2020-01-01 00:00:0{step}.000" for step in steps], "visible": "true"}
    fixes |= {"location-long": (359.9995 + 1e-4 * steps) % 360 - 180, "height-above-msl": 50}
    table = pd.concat(
        pd.DataFrame(fixes | {"location-lat": 60 + north, "individual-local-identifier": name})
        for name, north in (("=A", 0), ("B", 1e-3))
    )
    extra = table[:2].assign(**{"location-lat": 61, "visible": ["true", "false"]})
    tracks = load_tracks(written("m.csv", pd.concat([table, extra])))
    # At 60° on WGS 84, a degree is 55,800 m of longitude and 111,412 m of latitude.
    assert tuple(tracks.measures().mean()[["mean_speed", "nearest_distance"]]) == pytest.approx(
        (5.58, 111.412), rel=1e-4
    )
    assert tracks.neighbors().set_index("id").left["=A"].mean() > 111, "flying east, north is to the left"
    assert ("(1): rows that are marked as not" in tracks.report, "(1): rows at a time" in tracks.report) == (True, True)


def test_no_file_is_unpickled_and_each_refusal_names_an_export_that_opens():
    class Trap:
        def __reduce__(self):
            return Path("sprung").touch, ()

    np.save("trajectories.npy", np.array({"trajectories": Trap()}))
    Path("t.pickle").write_bytes(pickle.dumps(Trap()))
    with h5py.File("dlc.h5", "w") as file:
        file["df_with_missing/table"] = [1.0]
        file["df_with_missing"].attrs["info"] = np.void(pickle.dumps(Trap()))
    with h5py.File("labels.slp", "w") as file:
        file["frames"] = file["instances"] = [1]
    for name in ("trajectories.npy", "t.pickle", "dlc.h5", "labels.slp"):
        with pytest.raises(Flock3DError, match=r"Export.* CSV"):
            load_tracks(name)
    assert not Path("sprung").exists()


def test_an_hdf5_file_cannot_pull_in_another_or_unpack_without_end():
    idtracker()
    with h5py.File("link.h5", "w") as file:
        file["trajectories"] = h5py.ExternalLink("session/trajectories/trajectories.h5", "trajectories")
    with h5py.File("huge.h5", "w") as file:
        file.create_dataset("trajectories", (10**9, 9, 2), "f4", chunks=True)
    for name, cause in (("link.h5", "no columns"), ("huge.h5", "limit")):
        with pytest.raises(Flock3DError, match=cause):
            load_tracks(name)


@pytest.mark.parametrize("write", [idtracker, lambda: matlab({"m": LONG.to_numpy()}), matlab_7_3, lambda: trex()[0]])
def test_a_file_that_is_cut_short_is_refused_by_name(write):
    path = Path(write())
    path = next(path.rglob("*.h5")) if path.is_dir() else path
    whole = path.read_bytes()
    for length in (0, 10, 200, len(whole) // 2):
        path.write_bytes(whole[:length])
        with pytest.raises(Flock3DError, match=path.name):
            load_tracks(path)


def test_files_in_other_units_are_not_mixed_and_tracks_are_no_scene():
    first, second = written("a.csv", LONG), written("b.csv", LONG.rename(columns={"x": "x (cm)"}))
    with pytest.raises(Flock3DError, match=r"b\.csv: its columns, units or frame rate are not those of a\.csv"):
        load_tracks([first, second])
    with pytest.raises(Flock3DError, match="load_tracks"):
        load_scene(first)
