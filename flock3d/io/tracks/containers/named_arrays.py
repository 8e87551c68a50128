"""The contents of an HDF5, MATLAB or NumPy file, in one form."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.titles import normalize_title

FRAME_RATE_NAMES = ("fps", "framerate", "framespersecond")

ArraysByPath = dict[str, NDArray[Any]]  # a path has slashes between groups, structs or fields


class NamedArrays(NamedTuple):
    format_name: str  # for the report
    values: ArraysByPath
    attributes: Mapping[str, Any] = MappingProxyType({})  # the file's by name, and an array's by path/name

    @property
    def frame_rate(self) -> float:
        """The first positive scalar that is named like a frame rate, 1/s; 0 if there is none."""
        for path, value in {**self.attributes, **self.values}.items():
            if normalized_name(path) in FRAME_RATE_NAMES:
                numbers = np.ravel(value)
                if numbers.size == 1 and numbers.dtype.kind in "fiu" and numbers[0] > 0:
                    return float(numbers[0])
        return 0.0

    def dims(self, path: str) -> list[str]:
        """The names of an array's axes in lower case; empty if it declares none."""
        declared = self.attributes.get(f"{path}/dims", [])
        try:
            return [str(name).lower() for name in (json.loads(declared) if isinstance(declared, str) else declared)]
        except (ValueError, TypeError) as error:
            raise TrackDataError(f"the dims of '{path}' are not a list of names") from error


def split_records(arrays: ArraysByPath) -> ArraysByPath:
    """Replace each structured array by its fields."""
    plain = {}
    for path, array in arrays.items():
        if array.dtype.names:
            plain.update({f"{path}/{field}": array[field] for field in array.dtype.names})
        else:
            plain[path] = array
    return plain


def group_of(path: str) -> str:
    return path.rpartition("/")[0]


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def normalized_name(path: str) -> str:
    return normalize_title(base_name(path))


def is_vector(array: NDArray[Any]) -> bool:
    """Whether at most one axis is longer than 1, as in a scalar or in MATLAB's row and column vectors."""
    return bool(array.size == max(array.shape, default=1))
