"""Velocities and headings from positions."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, Indices, Mask, Scalars, Vectors, column, length, normalize
from flock3d.sim.recording.arrays import GAP

TRACE = 1e-5  # of the speeds on either side


def rates(changes: Vectors, times: Scalars, owners: Indices, intervals: Scalars) -> tuple[Vectors, Mask]:
    """Central differences for uneven times, one-sided at ends and gaps; and which samples have one.

    The changes from each sample to the next are (3, R - 1).
    A sample between two gaps has none, but is given one across them to be drawn by.
    """
    steps, same = np.diff(times), owners[1:] == owners[:-1]
    steps = np.where(same, steps, 1)
    slopes, is_unbroken = (
        np.pad(changes / steps, ((0, 0), (1, 1))),
        same & (steps <= GAP * intervals[owners[1:]]),
    )
    weights, linked = np.pad(same / steps, 1), np.pad(is_unbroken, 1)
    early, late = weights[:-1] * (linked[:-1] | ~linked[1:]), weights[1:] * (linked[1:] | ~linked[:-1])
    rates = (slopes[:, :-1] * early + slopes[:, 1:] * late) / (early + late).clip(1e-300)
    # A step there and back is no motion, though rounded times leave a trace of one, and that would count as a heading.
    is_a_trace = length(rates) < TRACE * np.minimum(length(slopes[:, :-1]), length(slopes[:, 1:]))
    return rates * ~is_a_trace, linked[:-1] | linked[1:]


def headings_of(velocities: Vectors, firsts: Indices, at_rest: float) -> Vectors:
    """To draw by. An animal at rest keeps the level heading that it last had."""
    moving = length(velocities) > at_rest
    known = moving.copy()
    known[firsts] = True
    latest = np.maximum.accumulate(np.arange(len(known)) * known)
    return normalize(np.where(moving, velocities, velocities[:, latest] * HORIZONTAL), column((0, 0, 1)))
