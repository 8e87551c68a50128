"""The arrays in an HDF5 file, and none from outside it."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.tracks.limits import MOST_NUMBERS, TrackFault
from flock3d.tracks.support import needed


def opened(path: Path) -> Any:
    return needed("h5py").File(path, "r")


def arrays_in(file: Any) -> dict[str, Any]:
    """By path, and not yet read. The walk follows no link, and leaves out arrays that lie in other files."""
    arrays = {}

    def note(name: str, item: Any) -> None:
        if (
            isinstance(item, needed("h5py").Dataset)
            and item.shape is not None
            and not (item.external or item.is_virtual)
        ):
            arrays[name] = item

    file.visititems(note)
    if sum(each.size * max(each.dtype.itemsize / 8, 1) for each in arrays.values()) > MOST_NUMBERS:
        raise TrackFault(f"it holds more than the limit of {MOST_NUMBERS:,} numbers")
    return arrays


def values(array: Any) -> NDArray[Any]:
    is_text = needed("h5py").check_string_dtype(array.dtype)
    return np.array(array.asstr("utf-8", "replace")[()], str) if is_text else np.asarray(array[()])
