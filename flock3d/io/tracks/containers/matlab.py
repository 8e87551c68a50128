"""MATLAB's files: vectors by name, a struct of them, or a matrix."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.core.files import check_readable
from flock3d.io.tracks.containers import hdf5
from flock3d.io.tracks.containers.array_tables import Arrays
from flock3d.io.tracks.limits import MOST_MEGABYTES, TrackFault
from flock3d.io.tracks.parsing.raw_table import check_numbers

NO_ARRAYS = "it has no plain arrays. In MATLAB, save a table with writetable, or a matrix with save"


def read(path: Path) -> Arrays:
    try:
        arrays = _version_7_3(path) if scipy.io.matlab.matfile_version(path)[0] == 2 else _earlier(path)
    except (ValueError, TypeError, IndexError, zlib.error, scipy.io.matlab.MatReadError) as error:
        raise TrackFault("it is damaged, or not a MATLAB file") from error
    if not arrays:
        raise TrackFault(NO_ARRAYS)
    return Arrays("MATLAB", arrays)


def _version_7_3(path: Path) -> dict[str, NDArray[Any]]:
    """That is HDF5, with the axes reversed. Text and objects are kept as numbers there, and are left out."""
    with hdf5.opened(path) as file:
        arrays = hdf5.arrays_in(file)
        plain = (
            name for name, each in arrays.items() if name[0] != "#" and not any("decode" in key for key in each.attrs)
        )
        return {name: hdf5.values(arrays[name]).T for name in plain}


def _earlier(path: Path) -> dict[str, NDArray[Any]]:
    check_readable(path, MOST_MEGABYTES)
    check_numbers(sum(np.prod(shape, dtype=float) for _, shape, _ in scipy.io.whosmat(path)))
    return dict(_within(scipy.io.loadmat(path, simplify_cells=True)))


def _within(struct: dict[str, Any], path: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _within(value, f"{path}{name}/")
        elif isinstance(value, list):  # an array of structs
            yield from _within({str(number): each for number, each in enumerate(value, 1)}, f"{path}{name}/")
        elif isinstance(value, np.ndarray | int | float) and not name.startswith("__"):
            is_names = (
                isinstance(value, np.ndarray)
                and value.dtype == object
                and all(isinstance(each, str) for each in value.flat)
            )
            if is_names or np.asarray(value).dtype.kind in "fiubU":
                yield path + name, np.asarray(value, str if is_names else None)
