"""Named arrays from any file, as a table. Their axes are told by `dims`, then by a vector of times or ids."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet, check_size
from flock3d.io.tracks.parsing.roles import ALIASES, column_of, layout_of
from flock3d.scene.settings.place import TrackFile

RATES = ("fps", "framerate", "framespersecond")
TIMES = (*ALIASES["t"], *ALIASES["frame"], "times", "timestamps")
ANIMALS = (*ALIASES["id"], "ids", "names", "tracks", "individuals", "animals")
MOST_COLUMNS = 16  # of a matrix that is wider than it is long; one with more has a sample in each column
SMOOTH = 0.5  # of the usual distance to the next animal, that one moves in a frame at most
ASK_FOR_ROWS = "give --set tracks.rows=frames or animals, for what the first axis counts"

Values = dict[str, NDArray[Any]]


class Arrays(NamedTuple):
    format: str  # in words
    values: Values  # by path
    attributes: Mapping[str, Any] = MappingProxyType({})  # the file's by name, and an array's as path/name

    @property
    def frame_rate(self) -> float:
        """1/s, from a single number that is named as one; 0 if there is none."""
        named = (np.ravel(value) for path, value in {**self.attributes, **self.values}.items() if _name(path) in RATES)
        return next((float(each[0]) for each in named if each.size == 1 and each.dtype.kind in "fiu" and each > 0), 0.0)

    def dims(self, path: str) -> list[str]:
        """The names of an array's axes, if it declares them."""
        declared = self.attributes.get(f"{path}/dims", [])
        try:
            return [str(each).lower() for each in (json.loads(declared) if isinstance(declared, str) else declared)]
        except (ValueError, TypeError) as error:
            raise TrackFault(f"the dims of '{path}' are not a list of names") from error


def fields_of(path: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """The array itself, or each field of one of records."""
    if not array.dtype.names:
        yield path, array
    for name in array.dtype.names or ():
        yield f"{path}/{name}", array[name]


def sheet_of(arrays: Arrays, settings: TrackFile) -> Sheet:
    values = {path: each for path, each in arrays.values.items() if each.dtype.kind in "fiubUS" and each.size}
    groups = [path.rpartition("/")[0] for path in values if _leaf(path).lower() == "x"]
    if len(groups) > 1 and not settings.array:
        sheet = _of_groups(arrays._replace(values=values), groups, settings)
    else:
        sheet = _of_one_group(arrays._replace(values=values), settings)
    return replace(sheet, frame_rate=arrays.frame_rate, scene_text=str(arrays.attributes.get("scene", "")))


def _of_one_group(arrays: Arrays, settings: TrackFile) -> Sheet:
    """Matrices x and y; or else vectors of one length; or else one array that holds everything."""
    format, values, _ = arrays
    if not settings.array:
        if matrices := _position_matrices(values, settings):
            return _of_matrices(arrays, matrices, settings)
        columns = _columns(values)
        has_positions = layout_of(list(columns), {}).has_positions or settings.columns.x in columns
        if has_positions or (len(columns) > 1 and all(map(_is_vector, values.values()))):
            return Sheet.of(format, {title: _compact(each) for title, each in columns.items()})
    path = _main_array(values, settings.array)
    sheet = _of_block(arrays, path, settings) if values[path].ndim == 3 else _of_matrix(values[path])
    others = [each for each in values if each != path and not _is_vector(values[each])]
    notes = [f"Not used: {', '.join(others[:8])}; tracks.array names another array."] if others else []
    return replace(sheet, format=f"{format}, the array '{path}'", notes=sheet.notes + notes)


def _columns(values: Values) -> Values:
    """The longest vectors, and single values, which hold for every row."""
    vectors = {path: each.ravel() for path, each in values.items() if _is_vector(each)}
    of_positions = [len(each) for path, each in vectors.items() if _name(path) in (*ALIASES["x"], *ALIASES["lon"])]
    rows = max(of_positions or map(len, vectors.values()), default=0)
    for path, each in vectors.items():
        if of_positions and _name(path) in (*ALIASES["t"], *ALIASES["frame"]) and len(each) not in (1, rows):
            raise TrackFault(f"'{path}' has {len(each):,} values, and the positions {rows:,}")
    return {_leaf(path): np.broadcast_to(each, rows) for path, each in vectors.items() if len(each) in (1, rows)}


def _main_array(values: Values, chosen: str) -> str:
    """The one that is named, or the largest, unless another has the same columns."""
    candidates = {
        path: each
        for path, each in values.items()
        if each.dtype.kind in "fiu" and each.ndim in (2, 3) and (chosen or not _is_vector(each))
    }
    if not candidates:
        raise TrackFault("it has no columns of one length, no matrix, and no array of frames by animals by coordinates")
    if chosen:
        if chosen not in candidates:
            raise TrackFault(f"it has no array '{chosen}'; it has {', '.join(candidates)}")
        return chosen
    largest = max(candidates, key=lambda path: candidates[path].size)
    shape = candidates[largest].shape
    alike = [path for path, each in candidates.items() if (each.ndim, min(each.shape)) == (len(shape), min(shape))]
    alike = [path for path in alike if not _name(path).startswith(("vel", "acc")) and _name(path) != "v"] or [largest]
    if len(alike) > 1:
        raise TrackFault(
            f"{', '.join(alike[:8])} could each be the tracks; name one, as in --set tracks.array={alike[0]}"
        )
    return alike[0]


def _of_matrix(matrix: NDArray[Any]) -> Sheet:
    rows, columns = matrix.shape
    vectors = matrix if columns > max(rows, MOST_COLUMNS) and rows > 2 else matrix.T
    return replace(Sheet.of("", {str(place): each for place, each in enumerate(vectors)}), titles=[""] * len(vectors))


def _of_block(arrays: Arrays, path: str, settings: TrackFile) -> Sheet:
    """By convention it is frames by animals by coordinates."""
    block, dims = arrays.values[path].astype(float), arrays.dims(path)
    if dims:
        axes = [next((axis for axis, name in enumerate(dims) if name in names), None) for names in (TIMES, ANIMALS)]
        if None in axes or len(dims) != 3:
            raise TrackFault(f"the dims of '{path}' are {', '.join(dims)}, which do not name frames and animals")
        block = np.moveaxis(block, np.array(axes).tolist(), [0, 1])
    elif _rows_are(arrays.values, block.shape, settings) == "animals":
        block = block.swapaxes(0, 1)
    if block.shape[2] not in (2, 3):
        raise TrackFault(
            f"'{path}' is {block.shape}, and not frames by animals by 2 or 3 coordinates; reorder its axes"
        )
    sheet = _unrolled(arrays, dict(zip("xyz", np.moveaxis(block, 2, 0), strict=False)))
    return replace(sheet, notes=[f"It holds {block.shape[0]:,} frames of {block.shape[1]:,} animals."])


def _position_matrices(values: Values, settings: TrackFile) -> Values:
    """The two horizontal coordinates and all else of their shape, by title, if those are matrices."""
    matrices = {_leaf(path): each for path, each in values.items() if each.ndim == 2 and not _is_vector(each)}
    roles = layout_of(list(matrices), {role: each for role, each in settings.chosen.items() if each in matrices}).roles
    for first, second in (("lon", "lat"), ("x", "y")):
        if {first, second} <= roles.keys():
            pair = [list(matrices)[roles[role].place] for role in (first, second)]
            alike = [title for title in matrices if matrices[title].shape == matrices[pair[0]].shape]
            return {title: matrices[title] for title in pair + alike} if pair[1] in alike else {}
    return {}


def _of_matrices(arrays: Arrays, matrices: Values, settings: TrackFile) -> Sheet:
    x, y, *_ = matrices.values()
    rows = _rows_are(arrays.values, x.shape, settings)
    if not rows and not _rows_are_frames(x + 1j * y):
        raise TrackFault(f"x and y are {x.shape[0]} by {x.shape[1]}, and nothing says which is which; {ASK_FOR_ROWS}")
    return _unrolled(arrays, {title: each.T if rows == "animals" else each for title, each in matrices.items()})


def _rows_are(values: Values, shape: tuple[int, ...], settings: TrackFile) -> str:
    """Frames or animals, as the user or the times and ids say; empty if nothing does."""
    if settings.rows != "auto":
        return settings.rows
    for names, meanings in ((TIMES, ("frames", "animals")), (ANIMALS, ("animals", "frames"))):
        for array in (each for path, each in values.items() if _name(path) in names and each.size > 1):
            if _is_vector(array):
                axes = [axis for axis in (0, 1) if shape[axis] == array.size]
            else:  # the axis along which it changes
                axes = [axis for axis in (0, 1) if array.shape == shape[:2] and _changes(array, axis)]
            if len(axes) == 1:
                return meanings[axes[0]]
    return ""


def _changes(matrix: NDArray[Any], axis: int) -> bool:
    return bool(pd.DataFrame(matrix).nunique(axis=axis).median() > 1)


def _rows_are_frames(places: NDArray[Any]) -> bool:
    """The convention holds where both the shape and the motion bear it out. Places are (R, C), as complex numbers."""
    down, across = (pd.Series(np.abs(np.diff(places, axis=axis)).ravel()).median() for axis in (0, 1))
    return bool(places.shape[0] > places.shape[1] and down < SMOOTH * across)


def _unrolled(arrays: Arrays, matrices: Values) -> Sheet:
    """From matrices of frames by animals, and the file's vectors of times and of ids."""
    frames, animals = next(iter(matrices.values())).shape
    check_size(frames * animals)
    columns = {"frame": np.arange(frames).repeat(animals), "id": np.tile(np.arange(animals) + 1, frames)}
    for path, each in arrays.values.items():
        name = _name(path)
        if name in TIMES and _is_vector(each) and each.size > 1:
            if each.size != frames:
                raise TrackFault(f"'{path}' has {each.size:,} values, and there are {frames:,} frames")
            title = "frame" if name in ALIASES["frame"] else _leaf(path) if name in ALIASES["t"] else "t"
            columns[title] = each.ravel().repeat(animals)
        elif name in ANIMALS and _is_vector(each) and each.size == animals:
            columns["id"] = np.tile(each.ravel(), frames)
    for title, each in matrices.items():
        role = next((role for role in ("frame", "id") if _name(title) in ALIASES[role]), title)
        columns[role] = each.ravel()
    return Sheet.of(arrays.format, {title: _compact(each) for title, each in columns.items()})


def _of_groups(arrays: Arrays, groups: list[str], settings: TrackFile) -> Sheet:
    """Each group with an x is an animal."""
    tables = []
    for group in groups:
        own = {path: each for path, each in arrays.values.items() if path.rpartition("/")[0] in ("", group)}
        own = dict(sorted(own.items(), key=lambda item: "/" in item[0]))  # the group's own overrule the file's
        columns = _columns(own)
        layout = layout_of(list(columns), {})
        if not (layout.has_positions and (layout.has_times or settings.chosen.keys() & {"t", "frame"})):
            raise TrackFault(f"each of {', '.join(groups[:3])}… needs vectors x, y, and t or frame")
        tables.append(pd.DataFrame({title: _compact(each) for title, each in columns.items()}))
        if "id" not in columns:
            tables[-1]["id"] = _leaf(group)
    table = pd.concat(tables)
    return Sheet.of(arrays.format, {title: table[title].array for title in table})


def _is_vector(array: NDArray[Any]) -> bool:
    return bool(array.size == max(array.shape, default=1))


def _leaf(path: str) -> str:
    return path.rpartition("/")[2]


def _name(path: str) -> str:
    return column_of(0, _leaf(path)).name


def _compact(column: NDArray[Any]) -> Any:
    if column.dtype.kind not in "US":
        return column.astype(column.dtype.newbyteorder("="))
    names, codes = np.unique(column, return_inverse=True)
    return pd.Categorical.from_codes(
        codes, [each.decode(errors="replace") if isinstance(each, bytes) else str(each) for each in names]
    )
