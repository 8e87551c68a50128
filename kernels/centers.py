"""The centre of some groups of birds. `engine.table.center_of` is the reference."""

from typing import Any

import numpy as np

from flock3d.engine.layouts.schedule import Outcome
from flock3d.engine.table import TILE
from kernels.jit import Floats, Longs, float_bits, inlined, offset_by, stage
from kernels.simd import first_lanes, horizontal_sum, load, rint, where

TURN = 2 * np.pi
SERIES_TERMS = 9  # after which the series of sine and cosine over half a turn are exact in single precision
REFINEMENTS = 4  # each cubes the error of an angle that starts within an eighth of a turn


@stage
def find_center(
    positions: Floats, capacity: int, groups: Longs, group_count: int, period: Floats, center: Longs, item: int
) -> int:
    """An item is an axis, for which it stores the bits of a float. Each group is its first row and its end."""
    values = offset_by(positions, item * capacity)
    total, count = 0.0, 0
    for group in range(group_count):
        start, stop = groups[2 * group], groups[2 * group + 1]
        for row in range(start, stop, TILE):
            total += horizontal_sum(where(first_lanes(stop - row), load(values, row), 0))
        count += stop - start
    mean = total / max(count, 1)
    if period[item] > 0:
        mean += period[item] * _mean_turn(values, groups, group_count, np.float32(mean), period[item])
    center[item] = float_bits(np.float32(mean))
    return Outcome.CONTINUE.value


@inlined
def _mean_turn(values: Floats, groups: Longs, group_count: int, origin: float, period: float) -> Any:
    """The circular mean of the offsets from an origin, as a share of the period."""
    sine = cosine = 0.0
    for group in range(group_count):
        start, stop = groups[2 * group], groups[2 * group + 1]
        for row in range(start, stop, TILE):
            turns = (load(values, row) - origin) / period
            sines, cosines = _sine_and_cosine((turns - rint(turns)) * TURN)
            sine += horizontal_sum(where(first_lanes(stop - row), sines, 0))
            cosine += horizontal_sum(where(first_lanes(stop - row), cosines, 0))
    return _angle_of(sine, cosine) / TURN


@inlined
def _sine_and_cosine(angle: Any) -> tuple[Any, Any]:
    """Taylor's series, of a number or of lanes, from -π to π."""
    squared = angle * angle
    sine = cosine = angle * 0 + 1
    for term in range(SERIES_TERMS, 0, -1):
        sine = 1 - sine * squared * (1 / (2 * term * (2 * term + 1)))
        cosine = 1 - cosine * squared * (1 / (2 * term * (2 * term - 1)))
    return angle * sine, cosine


@inlined
def _angle_of(y: float, x: float) -> float:
    """`arctan2`. It starts from the nearest axis, and adds the sine of what remains."""
    radius = np.sqrt(x * x + y * y)
    if radius == 0:
        return 0.0
    quarter_turns = 1.0 if abs(y) > abs(x) else 0.0 if x > 0 else 2.0
    angle = (quarter_turns if y >= 0 else -quarter_turns) * TURN / 4
    for _ in range(REFINEMENTS):
        sine, cosine = _sine_and_cosine(angle)
        angle += (y * cosine - x * sine) / radius
    return angle
