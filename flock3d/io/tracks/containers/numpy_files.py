"""Reading NPZ and NPY files, without ever unpickling."""

import zipfile
import zlib
from pathlib import Path

import numpy as np

from flock3d.io.tracks.containers.named_arrays import NamedArrays, split_records
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import check_number_count

PICKLE_ADVICE = (
    "it is pickled, and unpickling can run code. Export it as CSV or HDF5: idtracker.ai saves trajectories.h5 and "
    "trajectories.csv beside it, and DeepLabCut has save_as_csv=True"
)
LOAD_ERRORS = (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def read_npz(path: Path) -> NamedArrays:
    try:
        with np.load(path, allow_pickle=False) as file:
            check_number_count(sum(member.file_size for member in file.zip.infolist()) / 8)
            arrays = {name: np.asarray(file[name]) for name in file.files}
    except LOAD_ERRORS as error:
        raise TrackDataError("it is damaged or pickled, and not an NPZ of plain arrays") from error
    attributes = {"scene": str(arrays.pop("scene", ""))}
    return NamedArrays("NPZ", split_records(arrays), attributes)


def read_npy(path: Path) -> NamedArrays:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except LOAD_ERRORS as error:
        reason = PICKLE_ADVICE if _has_object_dtype(path) else "it is damaged, or not a plain array"
        raise TrackDataError(reason) from error
    check_number_count(array.size)
    return NamedArrays("NPY", split_records({"array": np.array(array)}))


def _has_object_dtype(path: Path) -> bool:
    with path.open("rb") as file:
        return b"'|O'" in file.read(1000)
