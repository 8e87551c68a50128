"""Reading the plain arrays in a MATLAB file, including those inside structs."""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.core.files.reading import check_readable
from flock3d.io.tracks.containers.hdf5 import list_datasets, open_hdf5, read_dataset
from flock3d.io.tracks.containers.named_arrays import ArraysByPath, NamedArrays
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import MAX_MEGABYTES, check_number_count

HDF5_MAJOR_VERSION = 2  # as scipy reports MATLAB's version 7.3


def read_matlab(path: Path) -> NamedArrays:
    try:
        major_version, _ = scipy.io.matlab.matfile_version(path)
        arrays = _read_version_7_3(path) if major_version == HDF5_MAJOR_VERSION else _read_older_version(path)
    except (ValueError, TypeError, IndexError, zlib.error, scipy.io.matlab.MatReadError) as error:
        raise TrackDataError("it is damaged, or not a MATLAB file") from error
    if not arrays:
        raise TrackDataError("it has no plain arrays. In MATLAB, save a table with writetable, or a matrix with save")
    return NamedArrays("MATLAB", arrays)


def _read_version_7_3(path: Path) -> ArraysByPath:
    """This version is HDF5 with the axes reversed. It encodes text and objects as numbers, so those are left out."""
    arrays = {}
    with open_hdf5(path) as file:
        for name, dataset in list_datasets(file).items():
            is_internal = name.startswith("#")
            is_encoded = any("decode" in key for key in dataset.attrs)
            if not is_internal and not is_encoded:
                arrays[name] = read_dataset(dataset).T
    return arrays


def _read_older_version(path: Path) -> ArraysByPath:
    check_readable(path, MAX_MEGABYTES)
    check_number_count(sum(np.prod(shape, dtype=float) for _, shape, _ in scipy.io.whosmat(path)))
    return dict(_flatten_struct(scipy.io.loadmat(path, simplify_cells=True)))


def _flatten_struct(struct: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    for name, value in struct.items():
        path = prefix + name
        if isinstance(value, dict):
            yield from _flatten_struct(value, f"{path}/")
        elif isinstance(value, list):  # an array of structs
            yield from _flatten_struct({str(number): each for number, each in enumerate(value, 1)}, f"{path}/")
        elif isinstance(value, np.ndarray | int | float) and not name.startswith("__"):
            array = np.asarray(value)
            if array.dtype == object and all(isinstance(each, str) for each in array.flat):  # a cell array of names
                yield path, array.astype(str)
            elif array.dtype.kind in "fiubU":
                yield path, array
