"""Making a table of a file's named arrays. These layouts are tried in order:

1. a group of vectors for each animal;
2. matrices x and y, of frames by animals;
3. vectors of one length, which are columns;
4. one array that holds everything: a matrix without titles, or a block of frames by animals by coordinates.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.io.tracks.containers.array_axes import ANIMAL_NAMES, TIME_NAMES, orient_block, orient_matrices
from flock3d.io.tracks.containers.named_arrays import (
    ArraysByPath,
    NamedArrays,
    base_name,
    group_of,
    is_vector,
    normalized_name,
)
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import check_row_count
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import ALIASES, map_columns
from flock3d.scene.settings.tracks import TrackFile

MAX_MATRIX_COLUMNS = 16  # a matrix with more, and wider than it is tall, has a sample in each column


def table_from_arrays(arrays: NamedArrays, settings: TrackFile) -> RawTable:
    values = {path: array for path, array in arrays.values.items() if array.dtype.kind in "fiubUS" and array.size}
    usable = arrays._replace(values=values)
    table = None if settings.array else _from_named_coordinates(usable, settings)
    table = table or _from_main_array(usable, settings)
    return replace(table, frame_rate=arrays.frame_rate, scene_text=str(arrays.attributes.get("scene", "")))


def table_of_vectors(arrays: NamedArrays) -> RawTable:
    """For arrays that are known to have layout 3."""
    columns = _to_pandas(_vectors_as_columns(arrays.values))
    return RawTable.from_columns(arrays.format_name, columns, scene_text=str(arrays.attributes.get("scene", "")))


def _from_named_coordinates(arrays: NamedArrays, settings: TrackFile) -> RawTable | None:
    """Layouts 1 to 3; None if the file has none of them."""
    values = arrays.values
    groups = [group_of(path) for path in values if base_name(path).lower() == "x"]
    if len(groups) > 1:
        return _from_animal_groups(arrays, groups, settings)
    matrices = _position_matrices(values, settings)
    if matrices:
        return _unpivot(arrays, orient_matrices(arrays, matrices, settings))
    columns = _vectors_as_columns(values)
    has_positions = map_columns(list(columns), {}).has_positions or settings.columns.x in columns
    has_only_vectors = len(columns) > 1 and all(map(is_vector, values.values()))
    if has_positions or has_only_vectors:
        return RawTable.from_columns(arrays.format_name, _to_pandas(columns))
    return None


def _from_animal_groups(arrays: NamedArrays, groups: list[str], settings: TrackFile) -> RawTable:
    shared = {path: array for path, array in arrays.values.items() if not group_of(path)}
    tables = []
    for group in groups:
        own = {path: array for path, array in arrays.values.items() if group_of(path) == group}
        columns = _vectors_as_columns(shared | own)  # a group's vector overrides the file's of the same name
        mapping = map_columns(list(columns), {})
        has_times = mapping.has_times or settings.by_role.keys() & {"t", "frame"}
        if not (mapping.has_positions and has_times):
            raise TrackDataError(f"each of {', '.join(groups[:3])}… needs vectors x, y, and t or frame")
        table = pd.DataFrame(_to_pandas(columns))
        if "id" not in columns:
            table["id"] = base_name(group)
        tables.append(table)
    joined = pd.concat(tables)
    return RawTable.from_columns(arrays.format_name, {title: joined[title].array for title in joined})


def _position_matrices(values: ArraysByPath, settings: TrackFile) -> ArraysByPath:
    """By title: the matrices of the two horizontal coordinates, and then all others of their shape. Or none."""
    matrices = {base_name(path): array for path, array in values.items() if array.ndim == 2 and not is_vector(array)}
    titles = list(matrices)
    overrides = {role: title for role, title in settings.by_role.items() if title in matrices}
    roles = map_columns(titles, overrides).roles
    for horizontal_roles in (("lon", "lat"), ("x", "y")):
        if set(horizontal_roles) <= roles.keys():
            first, second = (titles[roles[role].index] for role in horizontal_roles)
            same_shape = [title for title in titles if matrices[title].shape == matrices[first].shape]
            return {title: matrices[title] for title in (first, second, *same_shape)} if second in same_shape else {}
    return {}


def _vectors_as_columns(values: ArraysByPath) -> ArraysByPath:
    """By title: the vectors that are as long as the positions, or else the longest; and scalars, for every row."""
    vectors = {path: array.ravel() for path, array in values.items() if is_vector(array)}
    position_names = (*ALIASES["x"], *ALIASES["lon"])
    position_lengths = [len(vector) for path, vector in vectors.items() if normalized_name(path) in position_names]
    row_count = max(position_lengths or map(len, vectors.values()), default=0)
    columns = {}
    for path, vector in vectors.items():
        if len(vector) in (1, row_count):
            columns[base_name(path)] = np.broadcast_to(vector, row_count)
        elif position_lengths and normalized_name(path) in (*ALIASES["t"], *ALIASES["frame"]):
            raise TrackDataError(f"'{path}' has {len(vector):,} values, and the positions {row_count:,}")
    return columns


def _from_main_array(arrays: NamedArrays, settings: TrackFile) -> RawTable:
    path = _find_main_array(arrays.values, settings.array)
    if arrays.values[path].ndim == 3:
        block = orient_block(arrays, path, settings)
        table = _unpivot(arrays, dict(zip("xyz", np.moveaxis(block, 2, 0), strict=False)))
        table.notes.append(f"It holds {block.shape[0]:,} frames of {block.shape[1]:,} animals.")
    else:
        table = _from_untitled_matrix(arrays.values[path])
    others = [other for other, array in arrays.values.items() if other != path and not is_vector(array)]
    if others:
        table.notes.append(f"Not used: {', '.join(others[:8])}; tracks.array names another array.")
    return replace(table, format_name=f"{arrays.format_name}, the array '{path}'")


def _find_main_array(values: ArraysByPath, requested: str) -> str:
    """The path of the requested array, or else of the largest. Another with the same columns makes that ambiguous."""
    candidates = {
        path: array
        for path, array in values.items()
        if array.dtype.kind in "fiu" and array.ndim in (2, 3) and (requested or not is_vector(array))
    }
    if not candidates:
        raise TrackDataError(
            "it has no columns of one length, no matrix, and no array of frames by animals by coordinates"
        )
    if requested:
        if requested not in candidates:
            raise TrackDataError(f"it has no array '{requested}'; it has {', '.join(candidates)}")
        return requested
    largest = max(candidates, key=lambda path: candidates[path].size)
    shape = candidates[largest].shape
    similar = [
        path
        for path, array in candidates.items()
        if array.ndim == len(shape) and min(array.shape) == min(shape) and not _is_derivative(path)
    ]
    if len(similar) > 1:
        raise TrackDataError(
            f"{', '.join(similar[:8])} could each be the tracks", f"; name one, as in --set tracks.array={similar[0]}"
        )
    return similar[0] if similar else largest


def _is_derivative(path: str) -> bool:
    name = normalized_name(path)
    return name == "v" or name.startswith(("vel", "acc"))


def _from_untitled_matrix(matrix: NDArray[Any]) -> RawTable:
    height, width = matrix.shape
    is_transposed = width > max(height, MAX_MATRIX_COLUMNS) and height > 2
    columns = matrix if is_transposed else matrix.T
    table = RawTable.from_columns("", {str(index): column for index, column in enumerate(columns)})
    return replace(table, titles=[""] * len(columns))


def _unpivot(arrays: NamedArrays, matrices: ArraysByPath) -> RawTable:
    """Make a long table of (frames, animals) matrices, with the file's vectors of times and ids if it has them."""
    frame_count, animal_count = next(iter(matrices.values())).shape
    check_row_count(frame_count * animal_count)
    columns = {
        "frame": np.arange(frame_count).repeat(animal_count),
        "id": np.tile(np.arange(animal_count) + 1, frame_count),
    }
    for path, array in arrays.values.items():
        name = normalized_name(path)
        if name in TIME_NAMES and is_vector(array) and array.size > 1:
            if array.size != frame_count:
                raise TrackDataError(f"'{path}' has {array.size:,} values, and there are {frame_count:,} frames")
            columns[_time_title(path)] = array.ravel().repeat(animal_count)
        elif name in ANIMAL_NAMES and is_vector(array) and array.size == animal_count:
            columns["id"] = np.tile(array.ravel(), frame_count)
    for title, matrix in matrices.items():
        # A matrix of frame numbers or ids replaces the default column, instead of competing with it.
        role = next((role for role in ("frame", "id") if normalized_name(title) in ALIASES[role]), None)
        columns[role or title] = matrix.ravel()
    return RawTable.from_columns(arrays.format_name, _to_pandas(columns))


def _time_title(path: str) -> str:
    """A title that `map_columns` knows. The array's own is kept if possible, since it may name a unit."""
    name = normalized_name(path)
    if name in ALIASES["frame"]:
        return "frame"
    return base_name(path) if name in ALIASES["t"] else "t"


def _to_pandas(columns: ArraysByPath) -> dict[str, NDArray[Any] | pd.Categorical]:
    """Convert numbers to the native byte order, which pandas needs, and text to categories, which save memory."""
    converted = {}
    for title, column in columns.items():
        if column.dtype.kind in "US":
            names, codes = np.unique(column, return_inverse=True)
            categories = [name.decode(errors="replace") if isinstance(name, bytes) else str(name) for name in names]
            converted[title] = pd.Categorical.from_codes(codes, categories)
        else:
            converted[title] = column.astype(column.dtype.newbyteorder("="))
    return converted
