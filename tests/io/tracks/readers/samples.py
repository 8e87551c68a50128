"""The same two animals in each tracker's format, built to its maker's layout."""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scipy.io

FRAMES = np.arange(12)
# Frames, animals, x and y: one goes 3 pixels a frame to the right, and the other 4 down.
PLACES = np.stack([np.c_[100.5 + 3 * FRAMES, 50.5 + 0 * FRAMES], np.c_[20.5 + 0 * FRAMES, 10.5 + 4 * FRAMES]], axis=1)
POSES = PLACES[:, :, None] + [[2, 1], [-2, -1]]  # a head and a tail
LONG = pd.DataFrame(
    {"frame": FRAMES.repeat(2), "id": [1, 2] * 12, **dict(zip("xy", PLACES.reshape(-1, 2).T, strict=True))}
)


def write_csv(name, table, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(name, **{"index": False} | options)
    return name


def a_file_each():
    for id, rows in LONG.groupby("id"):
        write_csv(f"herd/goat {id}.txt", rows.drop(columns="id"), sep=" ")
    Path("herd/README.txt").write_text("Two goats, on 3 May.\nAsk before use.")
    Path("herd/ages.csv").write_text("name,age,mass\n1,3,40\n2,4,45")
    return "herd"


def wide(name="wide.csv", titles=("x1", "y1", "x2", "y2")):
    return write_csv(name, pd.DataFrame(PLACES.reshape(12, 4), columns=titles))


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
    return [write_csv(f"v_fish{id}.csv", table) for id, table in enumerate(tables)]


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
    return write_csv("dlc.csv", table, index=True)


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
    return write_csv("s.csv", table.assign(track=["a", "b"] * 12, frame_idx=LONG.frame, **{"instance.score": 1}))


def mot():
    sizes = 2 + 2 * LONG.frame
    return write_csv(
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
