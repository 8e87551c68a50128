"""Lossy compression, with a bounded error, of the birds' numbers over time. `viewer/playing/signal.js` decodes it.

Each frame is predicted from those already decoded, from coarse to fine as in the SZ3 compressor: the first, the last,
and then the middle of every interval. A bird is corrected only where the prediction misses by more than the tolerance,
so a smooth path costs nothing at the finer levels, and any frame can be decoded from a few others.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Mask

Predictor = list[tuple[int, float]]  # frames and their weights


def predictors(length: int) -> dict[int, Predictor]:
    """For each of so many frames, in an order in which they can be decoded."""
    found: dict[int, Predictor] = {0: []}
    found.setdefault(length - 1, [(0, 1.0)])
    while len(found) < length:
        known = sorted(found)
        for index in range(len(known) - 1):
            middle = (known[index] + known[index + 1]) // 2
            nodes = known[max(index - 1, 0) : index + 3]
            found.setdefault(middle, [(node, _lagrange_weight(node, nodes, middle)) for node in nodes])
    return found


def encode(values: NDArray[Any], is_present: Mask, tolerance: float, precision: float = 1) -> dict[str, Any]:
    """`values` is (frames, birds, width). Where `is_present`, (frames, birds), they decode within the tolerance.

    A bird that is corrected comes within `precision` times the tolerance.
    """
    length, _, width = values.shape
    quantum = 2 * precision * tolerance / math.sqrt(width)
    decoded = np.zeros(values.shape)
    gaps = {}
    corrections = {}
    for frame, predictor in predictors(length).items():
        for node, weight in predictor:
            decoded[frame] += weight * decoded[node]
        errors = values[frame] - decoded[frame]
        is_wrong = np.einsum("ij,ij->i", errors, errors) > tolerance**2
        birds = np.flatnonzero(is_wrong & is_present[frame])
        quanta = np.rint(errors[birds] / quantum)
        decoded[frame, birds] += quantum * quanta
        gaps[frame] = np.diff(birds, prepend=-1) - 1
        corrections[frame] = quanta.astype(np.int64)
    counts = np.array([len(each) for each in gaps.values()])
    return {
        "width": width,
        "quantum": quantum,
        "counts": narrowest(counts),
        "gaps": narrowest(np.concatenate(list(gaps.values()))),
        "corrections": narrowest(zigzag(np.concatenate(list(corrections.values())).T)),
    }


def narrowest(numbers: NDArray[Any]) -> NDArray[Any]:
    """Whole numbers from 0, in the smallest type that both holds them and has a typed array."""
    dtype = np.min_scalar_type(numbers.max(initial=0))
    return numbers.astype(dtype if dtype.itemsize <= 4 else np.float64)


def _lagrange_weight(node: int, nodes: list[int], at: int) -> float:
    return math.prod((at - other) / (node - other) for other in nodes if other != node)


def zigzag(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """0, -1, 1, -2… become 0, 1, 2, 3…"""
    return (numbers << 1) ^ (numbers >> 63)
