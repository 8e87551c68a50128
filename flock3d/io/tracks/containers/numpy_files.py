"""The arrays in NumPy's files."""

import zipfile
import zlib
from pathlib import Path

import numpy as np

from flock3d.io.tracks.containers.array_tables import Arrays, fields_of
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import check_numbers

PICKLED = (
    "it is pickled, and unpickling can run code. Export it as CSV or HDF5: idtracker.ai saves trajectories.h5 and "
    "trajectories.csv beside it, and DeepLabCut has save_as_csv=True"
)
DAMAGED = (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def read_npz(path: Path) -> Arrays:
    try:
        with np.load(path, allow_pickle=False) as file:
            check_numbers(sum(member.file_size for member in file.zip.infolist()) / 8)
            arrays = {name: np.asarray(file[name]) for name in file.files}
    except DAMAGED as error:
        raise TrackFault("it is damaged or pickled, and not an NPZ of plain arrays") from error
    attributes = {"scene": str(arrays.pop("scene", ""))}
    return Arrays("NPZ", dict(field for each in arrays.items() for field in fields_of(*each)), attributes)


def read_npy(path: Path) -> Arrays:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except DAMAGED as error:
        raise TrackFault(PICKLED if _holds_objects(path) else "it is damaged, or not a plain array") from error
    check_numbers(array.size)
    return Arrays("NPY", dict(fields_of("array", np.array(array))))


def _holds_objects(path: Path) -> bool:
    """By the type in its header."""
    with path.open("rb") as file:
        return b"'|O'" in file.read(1000)
