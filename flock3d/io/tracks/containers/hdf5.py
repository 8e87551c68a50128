"""The arrays in an HDF5 file, and none from outside it."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.extras import require
from flock3d.io.tracks.containers.array_tables import Arrays, fields_of
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import check_numbers


def read(path: Path) -> Arrays:
    with opened(path) as file:
        datasets = arrays_in(file)
        arrays = {field: array for name, each in datasets.items() for field, array in fields_of(name, values(each))}
        holders = {"": file} | {f"{name}/": each for name, each in datasets.items()}
        attributes = {prefix + key: each.attrs[key] for prefix, each in holders.items() for key in each.attrs}
    return Arrays("HDF5", arrays, {key: _decoded(value) for key, value in attributes.items()})


def _decoded(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "OS":
        return [_decoded(each) for each in value.flat]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def opened(path: Path) -> Any:
    require("trackers", "it", "h5py", error=TrackFault)
    import h5py

    return h5py.File(path, "r")


def arrays_in(file: Any) -> dict[str, Any]:
    """By path, and not yet read. The walk follows no link, and leaves out arrays that lie in other files."""
    arrays = {}
    import h5py

    def note(name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset) and item.shape is not None and not (item.external or item.is_virtual):
            arrays[name] = item

    file.visititems(note)
    check_numbers(sum(each.size * max(each.dtype.itemsize / 8, 1) for each in arrays.values()))
    return arrays


def values(array: Any) -> NDArray[Any]:
    import h5py

    is_text = h5py.check_string_dtype(array.dtype)
    return np.array(array.asstr("utf-8", "replace")[()], str) if is_text else np.asarray(array[()])
