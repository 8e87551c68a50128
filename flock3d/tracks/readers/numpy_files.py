"""NumPy's files, and named arrays from anywhere."""

import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.tracks.limits import MOST_NUMBERS, TrackFault
from flock3d.tracks.sheet import Sheet, of_poses

PICKLED = (
    "it is pickled, and unpickling can run code. Export it as CSV or HDF5: idtracker.ai saves trajectories.h5 and "
    "trajectories.csv beside it, and DeepLabCut has save_as_csv=True"
)
DAMAGED = (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def read_npz(path: Path) -> Sheet:
    try:
        with np.load(path, allow_pickle=False) as file:
            if sum(member.file_size for member in file.zip.infolist()) > 8 * MOST_NUMBERS:
                raise TrackFault(f"it holds more than the limit of {MOST_NUMBERS:,} numbers")
            arrays = {name: np.asarray(file[name]) for name in file.files}
    except DAMAGED as error:
        raise TrackFault("it is damaged or pickled, and not an NPZ of plain arrays") from error
    scene_text = str(arrays.pop("scene", ""))
    return replace(of_arrays("NPZ", arrays), scene_text=scene_text)


def read_npy(path: Path) -> Sheet:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except DAMAGED as error:
        raise TrackFault(
            PICKLED if "object" in str(error).lower() else "it is damaged, or not a plain array"
        ) from error
    if array.size > MOST_NUMBERS:
        raise TrackFault(f"it holds more than the limit of {MOST_NUMBERS:,} numbers")
    return of_arrays("NPY", {name: array[name] for name in array.dtype.names or ()} or {"the array": np.array(array)})


def of_arrays(format: str, arrays: dict[str, NDArray[Any]]) -> Sheet:
    """Vectors of one length are columns, and single values hold for every row. Failing those, the largest array.

    Several groups with an x, or matrices x and y, hold an animal in each group or column.
    """
    arrays = {name: each for name, each in arrays.items() if each.dtype.kind in "fiubUS" and each.size}
    groups = [name.rpartition("/")[0] for name in arrays if name.rpartition("/")[2].lower() == "x"]
    if len(groups) > 1:
        return _of_groups(format, arrays, groups)
    arrays = _with_matrices_unrolled(arrays)
    vectors = {name: each.ravel() for name, each in arrays.items() if each.size == max(each.shape, default=1)}
    rows = max(map(len, vectors.values()), default=0)
    columns = {name.rpartition("/")[2]: each for name, each in vectors.items() if len(each) in (1, rows)}
    if sum(len(each) == rows for each in columns.values()) > 1 and (rows > 1 or len(vectors) == len(arrays)):
        return Sheet.of(format, {name: _compact(np.broadcast_to(each, rows)) for name, each in columns.items()})
    name, array = max(arrays.items(), key=lambda each: each[1].size, default=("", np.zeros(0)))
    if array.ndim == 3 and array.shape[2] in (2, 3) and array.dtype.kind in "fiu":
        sheet = of_poses(format, array[:, :, None].astype(float), np.arange(len(array)), [], [], "")
        sheet.notes.append(f"'{name}' is taken as frames, by animals, by coordinates.")
        return replace(sheet, in_pixels=False, from_video=False)
    if array.ndim != 2:
        raise TrackFault("it has no columns of one length, no matrix, and no array of frames by animals by coordinates")
    columns = dict(enumerate(array.T if len(array) >= array.shape[1] or len(array) < 3 else array))  # type: ignore[arg-type]
    return replace(Sheet.of(f"{format}, the matrix '{name}'", columns), titles=[""] * len(columns))


def _of_groups(format: str, arrays: dict[str, NDArray[Any]], groups: list[str]) -> Sheet:
    tables = []
    for group in groups:
        own = {name.rpartition("/")[2]: each for name, each in arrays.items() if name.rpartition("/")[0] in (group, "")}
        sheet = of_arrays(format, own)
        tables.append(sheet.cells.set_axis(sheet.titles, axis=1))
        if "id" not in sheet.titles:
            tables[-1]["id"] = group.rpartition("/")[2]
    table = pd.concat(tables)
    if "" in table.columns or not table.columns.str.lower().isin(["t", "time", "frame", "timestamp"]).any():
        raise TrackFault(f"each of {', '.join(groups[:3])}… needs vectors x, y, and t or frame")
    return Sheet.of(format, {title: table[title].array for title in table})


def _with_matrices_unrolled(arrays: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    named = {name.rpartition("/")[2].lower(): each for name, each in arrays.items()}
    shape = named["x"].shape if {"x", "y"} <= named.keys() else ()
    if len(shape) != 2 or min(shape) < 2 or named["y"].shape != shape:
        return arrays
    turned = {name: each if shape[0] >= shape[1] else each.T for name, each in named.items() if each.shape == shape}
    frames, animals = turned["x"].shape
    by_frame = {"frame": np.arange(frames)} | {
        name: each.ravel() for name, each in named.items() if each.size == frames
    }
    columns = {name: each.repeat(animals) for name, each in by_frame.items()} | {
        "id": np.tile(np.arange(animals) + 1, frames)
    }
    return columns | {name: each.ravel() for name, each in turned.items()}


def _compact(column: NDArray[Any]) -> Any:
    if column.dtype.kind not in "US":
        return column.astype(column.dtype.newbyteorder("="))
    names, codes = np.unique(column, return_inverse=True)
    return pd.Categorical.from_codes(
        codes, [each.decode(errors="replace") if isinstance(each, bytes) else str(each) for each in names]
    )
