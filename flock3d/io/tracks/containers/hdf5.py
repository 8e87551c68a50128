"""Reading the arrays in an HDF5 file, and never any that it links to in other files."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.extras import require
from flock3d.io.tracks.containers.named_arrays import NamedArrays, split_records
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import check_number_count

if TYPE_CHECKING:
    import h5py


def read_hdf5(path: Path) -> NamedArrays:
    with open_hdf5(path) as file:
        datasets = list_datasets(file)
        values = split_records({name: read_dataset(dataset) for name, dataset in datasets.items()})
        attributes = dict(file.attrs)
        for name, dataset in datasets.items():
            attributes.update({f"{name}/{key}": dataset.attrs[key] for key in dataset.attrs})
    return NamedArrays("HDF5", values, {key: _decode(value) for key, value in attributes.items()})


def open_hdf5(path: Path) -> "h5py.File":
    require("trackers", "reading HDF5", "h5py", error=TrackDataError)
    import h5py

    return h5py.File(path, "r")


def list_datasets(file: "h5py.File") -> dict[str, "h5py.Dataset"]:
    """The datasets by path, unread but checked for size. Links, and external and virtual datasets, are left out."""
    import h5py

    datasets = {}

    def visit(name: str, item: object) -> None:
        if isinstance(item, h5py.Dataset) and item.shape is not None and not (item.external or item.is_virtual):
            datasets[name] = item

    file.visititems(visit)
    # An element of more than 8 bytes, such as a string or a record, counts as several numbers.
    check_number_count(sum(dataset.size * max(dataset.dtype.itemsize / 8, 1) for dataset in datasets.values()))
    return datasets


def read_dataset(dataset: "h5py.Dataset") -> NDArray[Any]:
    import h5py

    if h5py.check_string_dtype(dataset.dtype):
        return np.array(dataset.asstr("utf-8", "replace")[()], str)
    return np.asarray(dataset[()])


def _decode(attribute: object) -> object:
    if isinstance(attribute, np.ndarray) and attribute.dtype.kind in "OS":
        return [_decode(each) for each in attribute.flat]
    return attribute.decode(errors="replace") if isinstance(attribute, bytes) else attribute
