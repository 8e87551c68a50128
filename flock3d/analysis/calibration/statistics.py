"""The measures by which a scene and a recording are compared, and the loss that tuning minimizes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from flock3d.analysis.calibration.observations import Observations, defined, mean, quantile
from flock3d.geometry.vectors import Scalars

TRIMMED = 0.05  # of the values, from each end; a swap of identities or a straggler then does not move a mean
MAX_RESIDUAL = 30.0  # tolerances; an undefined measure counts as this
# Polarizations of 0.997 and 0.9 differ little, and look quite unlike. So the loss also has the ratio of their disorder.
DISORDER_TOLERANCE = 0.7  # of its logarithm
MIN_DISORDER = 0.03  # rad
OVERSHOOT_TOLERANCE = 0.25  # of the logarithm of a flock's reach over the greatest that is free

Summary = Mapping[str, float]  # by the names of STATISTICS


@dataclass(frozen=True)
class Statistic:
    compute: Callable[[Observations], float]
    tolerance: float
    unit: str = ""
    is_relative: bool = True  # the tolerance is a fraction of the recorded value
    weight: float = 0  # in the loss; at 0 it is not tuned

    def matches(self, recorded: float, simulated: float) -> bool:
        return abs(simulated - recorded) <= self.tolerance * (recorded if self.is_relative else 1)

    def residual(self, recorded: float, simulated: float) -> float:
        """In tolerances. A ratio counts by its logarithm, so that falling far short costs as much as overshooting."""
        if not self.is_relative:
            return (simulated - recorded) / self.tolerance
        if recorded > 0 and simulated > 0:
            return math.log(simulated / recorded) / abs(math.log1p(math.copysign(self.tolerance, simulated - recorded)))
        return 0.0 if simulated == recorded else math.nan


def trimmed_mean(values: Scalars) -> float:
    values = np.sort(defined(values))
    cut = int(TRIMMED * len(values))
    return mean(values[cut : len(values) - cut])


def _spread(values: Scalars) -> float:
    """The interquartile range over the median."""
    return (quantile(values, 0.75) - quantile(values, 0.25)) / (quantile(values, 0.5) or math.nan)


def _group_radius(seen: Observations) -> float:
    return trimmed_mean(np.linalg.norm(seen.offset, axis=1))


def _neighbors_in_line(seen: Observations) -> float:
    """The share of nearest neighbours that are further ahead or behind than they are to the side."""
    ahead, left, _ = np.abs(seen.neighbor).T
    return mean(np.heaviside(ahead - left, 0.5))


STATISTICS = {
    "polarization": Statistic(lambda seen: mean(seen.polarization), 0.2, is_relative=False, weight=2),
    "spacing": Statistic(lambda seen: trimmed_mean(seen.spacing), 0.3, "m", weight=1),
    "speed": Statistic(lambda seen: trimmed_mean(seen.speed), 0.15, "m/s", weight=2),
    "turn_rate": Statistic(lambda seen: trimmed_mean(seen.turn_rate), 0.3, "°/s", weight=1),
    "median_turn_rate": Statistic(lambda seen: quantile(seen.turn_rate, 0.5), 0.3, "°/s", weight=1),
    "group_radius": Statistic(_group_radius, 0.5, "m", weight=1),
    "neighbor_alignment": Statistic(lambda seen: mean(seen.neighbor_alignment), 0.15, is_relative=False, weight=1),
    "spacing_spread": Statistic(lambda seen: _spread(seen.spacing), 0.3),
    "speed_spread": Statistic(lambda seen: _spread(seen.speed), 0.3),
    "angular_momentum": Statistic(lambda seen: mean(seen.angular_momentum), 0.2, is_relative=False),
    "neighbors_in_line": Statistic(_neighbors_in_line, 0.1, is_relative=False),
}
TUNED = {name: each for name, each in STATISTICS.items() if each.weight}
DECIDING = ("polarization", "spacing", "speed", "turn_rate")  # a scene matches if all of these do


def summarize(seen: Observations, statistics: Mapping[str, Statistic] = STATISTICS) -> Summary:
    return {name: each.compute(seen) for name, each in statistics.items()}


def reach(seen: Observations) -> float:
    """The horizontal radius, m, of the range that the animals cover."""
    over_ground = seen.position[:, ::2]
    middle = np.quantile(over_ground, [0.005, 0.995], axis=0).mean(axis=0)
    return quantile(np.linalg.norm(over_ground - middle, axis=1), 0.99)


def loss(recorded: Summary, max_reach: float, run: Observations) -> float:
    """The Euclidean norm of the weighted residuals, in tolerances. A flock pays for ranging past `max_reach`, m."""
    simulated = summarize(run, TUNED)
    residuals = [each.weight * each.residual(recorded[name], simulated[name]) for name, each in TUNED.items()]
    residuals.append(math.log(_disorder(simulated) / _disorder(recorded)) / DISORDER_TOLERANCE)
    residuals.append(math.log(max(reach(run) / max_reach, 1)) / OVERSHOOT_TOLERANCE)
    return math.hypot(*np.fmin(np.abs(residuals), MAX_RESIDUAL))


def _disorder(summary: Summary) -> float:
    """The headings' angular deviation, rad."""
    return math.sqrt(2 * (1 - summary["polarization"]) + MIN_DISORDER**2)
