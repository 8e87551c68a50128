"""Deriving velocities, headings and banking from R samples, sorted by track and then by time."""

import numpy as np

from flock3d.behaviors.wingbeat import GRAVITY
from flock3d.engine.vectors import length, normalize, truncate
from flock3d.geometry.vectors import HORIZONTAL, UP, Indices, Mask, Scalars, Vectors, column, minimum_image
from flock3d.sim.recording.arrays import GAP_FACTOR

NOISE_FRACTION = 1e-5  # a derivative below this fraction of the slopes on either side is rounding noise
REST_FRACTION = 0.005  # an animal below this fraction of the median speed is at rest
MAX_BANK_TANGENT = 1.7

Period = tuple[float, float, float] | None  # m along each axis, with y up, after which a wrapped world repeats


def displacements(positions: Vectors, period: Period) -> Vectors:
    """From each sample to the next, (3, R - 1) m, the short way round a wrapped world."""
    return minimum_image(np.diff(positions), np.reshape(period or (0.0, 0.0, 0.0), (3, 1)))


def differentiate(changes: Vectors, times: Scalars, track_indices: Indices, intervals: Scalars) -> tuple[Vectors, Mask]:
    """The derivative at each sample, (3, R), from the `changes` between samples, (3, R - 1); and where it is valid.

    Differences are central and weighted for uneven times, or one-sided at an end or a gap. A sample between two gaps
    has no valid derivative, but is given one across the gaps, for drawing. `intervals` is each track's usual step.
    """
    is_same_track = track_indices[1:] == track_indices[:-1]
    steps = np.where(is_same_track, np.diff(times), 1)
    is_gapless = is_same_track & (steps <= GAP_FACTOR * intervals[track_indices[1:]])
    # Padding gives every sample a step before it, at [:-1], and a step after it, at [1:].
    slopes = np.pad(changes / steps, ((0, 0), (1, 1)))
    weights = np.pad(is_same_track / steps, 1)
    is_linked = np.pad(is_gapless, 1)
    weights_before = weights[:-1] * (is_linked[:-1] | ~is_linked[1:])
    weights_after = weights[1:] * (is_linked[1:] | ~is_linked[:-1])
    weighted_sums = slopes[:, :-1] * weights_before + slopes[:, 1:] * weights_after
    derivatives = weighted_sums / (weights_before + weights_after).clip(1e-300)
    # A step there and back is no motion. Rounded times leave a residue, which would count as a heading.
    is_noise = length(derivatives) < NOISE_FRACTION * np.minimum(length(slopes[:, :-1]), length(slopes[:, 1:]))
    return derivatives * ~is_noise, is_linked[:-1] | is_linked[1:]


def derive_headings(velocities: Vectors, first_samples: Indices, median_speed: float) -> Vectors:
    """Unit headings for drawing, (3, R). An animal at rest keeps its last heading, levelled."""
    is_moving = length(velocities) > REST_FRACTION * median_speed
    is_known = is_moving.copy()
    is_known[first_samples] = True  # so that no track inherits a heading from the one before
    last_known = np.maximum.accumulate(np.arange(len(is_known)) * is_known)
    return normalize(np.where(is_moving, velocities, velocities[:, last_known] * HORIZONTAL), column((0, 0, 1)))


def derive_ups(accelerations: Vectors, banks: bool) -> Vectors:
    """The direction of each animal's back, (3, R), not normalized. A bird banks as in a coordinated turn."""
    tilts = truncate(accelerations * HORIZONTAL / GRAVITY, MAX_BANK_TANGENT)
    ups: Vectors = UP + (tilts if banks else np.zeros_like(tilts))
    return ups
