"""Working out which axis of an array counts frames, and which animals."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.io.tracks.containers.named_arrays import ArraysByPath, NamedArrays, is_vector, normalized_name
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.roles import ALIASES
from flock3d.scene.settings.tracks import TrackFile

TIME_NAMES = (*ALIASES["t"], *ALIASES["frame"], "times", "timestamps")
ANIMAL_NAMES = (*ALIASES["id"], "ids", "names", "tracks", "individuals", "animals")
MAX_STEP_TO_SPACING = 0.5  # in a frame, an animal moves less than this fraction of the distance to the next animal

Axis = Literal["frames", "animals"]


def orient_block(arrays: NamedArrays, path: str, settings: TrackFile) -> NDArray[Any]:
    """Reorder a 3D array as (frames, animals, coordinates), which is also the convention if nothing says otherwise."""
    block = arrays.values[path].astype(float)
    dims = arrays.dims(path)
    if dims:
        time_axes = [axis for axis, name in enumerate(dims) if name in TIME_NAMES]
        animal_axes = [axis for axis, name in enumerate(dims) if name in ANIMAL_NAMES]
        if not time_axes or not animal_axes or len(dims) != 3:
            raise TrackDataError(f"the dims of '{path}' are {', '.join(dims)}, which do not name frames and animals")
        block = np.moveaxis(block, [time_axes[0], animal_axes[0]], [0, 1])
    elif _first_axis(arrays.values, block.shape, settings) == "animals":
        block = block.swapaxes(0, 1)
    if block.shape[2] not in (2, 3):
        raise TrackDataError(
            f"'{path}' is {block.shape}, and not frames by animals by 2 or 3 coordinates; reorder its axes"
        )
    return block


def orient_matrices(arrays: NamedArrays, matrices: ArraysByPath, settings: TrackFile) -> ArraysByPath:
    """Transpose matrices of one shape, if need be, to (frames, animals). The first two are the horizontal axes."""
    x, y, *_ = matrices.values()
    first_axis = _first_axis(arrays.values, x.shape, settings)
    if first_axis is None and not _rows_look_like_frames(x + 1j * y):
        raise TrackDataError(
            f"x and y are {x.shape[0]} by {x.shape[1]}, and nothing says which is which",
            "; give --set tracks.rows=frames or animals, for what the first axis counts",
        )
    return {title: matrix.T if first_axis == "animals" else matrix for title, matrix in matrices.items()}


def _first_axis(values: ArraysByPath, shape: tuple[int, ...], settings: TrackFile) -> Axis | None:
    """What the first axis of an array of this shape counts, according to the user, or else the file's times or ids."""
    if settings.rows != "auto":
        return settings.rows
    time_axis = _axis_matching(TIME_NAMES, values, shape)
    if time_axis is not None:
        return "frames" if time_axis == 0 else "animals"
    animal_axis = _axis_matching(ANIMAL_NAMES, values, shape)
    if animal_axis is not None:
        return "animals" if animal_axis == 0 else "frames"
    return None


def _axis_matching(names: tuple[str, ...], values: ArraysByPath, shape: tuple[int, ...]) -> int | None:
    """The one of the first two axes that a vector with such a name is as long as, or that such a matrix varies on."""
    for path, array in values.items():
        if normalized_name(path) not in names or array.size <= 1:
            continue
        if is_vector(array):
            axes = [axis for axis in (0, 1) if shape[axis] == array.size]
        else:
            axes = [axis for axis in (0, 1) if array.shape == shape[:2] and _varies_along(array, axis)]
        if len(axes) == 1:
            return axes[0]
    return None


def _varies_along(matrix: NDArray[Any], axis: int) -> bool:
    return bool(pd.DataFrame(matrix).nunique(axis=axis).median() > 1)


def _rows_look_like_frames(positions: NDArray[Any]) -> bool:
    """Whether a matrix of positions, as complex numbers, is tall and changes far less by row than by column."""
    row_step, column_step = (pd.Series(np.abs(np.diff(positions, axis=axis)).ravel()).median() for axis in (0, 1))
    return bool(positions.shape[0] > positions.shape[1] and row_step < MAX_STEP_TO_SPACING * column_step)
