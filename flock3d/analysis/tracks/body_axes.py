"""The axes of an animal with level wings: ahead, left and above."""

import numpy as np

from flock3d.geometry.vectors import Rows, Scalars


def to_body_axes(offsets: Rows, headings: Rows, verticals: Rows) -> dict[str, Scalars]:
    """The components, each (R,), of `offsets`, (R, 3). `left` and `above` are NaN for a vertical heading."""
    left = unit_or_nan(np.cross(verticals, headings))
    axes = {"ahead": headings, "left": left, "above": np.cross(headings, left)}
    return {name: (offsets * axis).sum(axis=1) for name, axis in axes.items()}


def unit_or_nan(vectors: Rows) -> Rows:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit_vectors: Rows = vectors / np.where(lengths > 1e-9, lengths, np.nan)
    return unit_vectors
