"""What a sweep can make of one run's samples of a measure, m. Each has a column, named as in `polarization_binder`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Scalars


class Statistic(NamedTuple):
    label: str
    compute: Callable[[Scalars], float]  # of at least two samples
    unit_power: str | None  # the superscript on the measure's unit; None if it has no unit
    shows_zero: bool  # in a plot


def variance(samples: Scalars) -> float:
    """<m²> - <m>²"""
    return float(samples.var())


def binder_cumulant(samples: Scalars) -> float:
    """1 - <m⁴> / (3 <m²>²), which is undefined if m is always 0."""
    if not samples.any():
        return np.nan
    squares = np.square(samples / abs(samples).max())  # the scale cancels, and might underflow
    return float(1 - np.square(squares).mean() / (3 * squares.mean() ** 2))


STATISTICS = {
    "variance": Statistic("variance", variance, "²", shows_zero=True),
    "binder": Statistic("Binder cumulant", binder_cumulant, None, shows_zero=False),
}


def summarize(samples: Scalars, statistic: str | None = None) -> float:
    """The mean, or a statistic, of the samples that are defined. One sample says nothing about fluctuations."""
    defined = samples[~np.isnan(samples)]
    with np.errstate(invalid="ignore", over="ignore"):  # an observable may be infinite
        if statistic is None:
            return float(defined.mean()) if len(defined) else np.nan
        return STATISTICS[statistic].compute(defined) if len(defined) > 1 else np.nan
