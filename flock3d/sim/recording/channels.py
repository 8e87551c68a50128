"""Channels as columns of tracks. They follow `COLUMNS`, and a vector has a column for each component."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.columns import LINEAGE
from flock3d.behaviors.state_names import component_titles, vector_names

Channels = dict[str, NDArray[Any]]  # by name, each (N,) or (N, 3)
Columns = dict[str, NDArray[Any]]  # by title, each (N,)


def columns_of_channels(channels: Mapping[str, NDArray[Any]]) -> Columns:
    columns: Columns = {}
    for name, values in channels.items():
        columns |= zip(component_titles(name), values.T, strict=True) if values.ndim > 1 else [(name, values)]
    return columns


def channels_of_columns(columns: Mapping[str, NDArray[Any]]) -> Channels:
    """In the order of their first columns. A vector whose name is taken is left as its components."""
    vectors = [name for name in vector_names(columns) if name not in columns]
    vector_of = {title: name for name in vectors for title in component_titles(name)}
    stacked = {name: np.column_stack([columns[title] for title in component_titles(name)]) for name in vectors}
    names = dict.fromkeys(vector_of.get(title, title) for title in columns)
    return {name: stacked[name] if name in stacked else columns[name] for name in names}


def absent_values(title: str, count: int) -> NDArray[Any]:
    """For birds that lack a channel. State is never NaN."""
    return np.full(count, LINEAGE[title], np.int64) if title in LINEAGE else np.full(count, np.nan, np.float32)


def as_stored(title: str, values: NDArray[Any]) -> NDArray[Any]:
    """`parent` as integers, and state in single precision, except for integers that need more. NaN means absent."""
    if title in LINEAGE:
        return np.where(np.isnan(values), LINEAGE[title], values).astype(np.int64)
    present = values[~np.isnan(values)]
    with np.errstate(over="ignore"):
        are_integers = (abs(present) <= 2**31).all() and (present % 1 == 0).all()
        needs_more = are_integers and (present.astype(np.float32) != present).any()
        return values.astype(np.float64 if needs_more else np.float32)
