"""Sines, exponentials and their inverses in single precision, good to a few parts in ten million.

Libraries' own differ in the last bit from one another and from one processor to the next, and a flock magnifies that.
Each of these brings its argument into a short range, where a few terms of the Taylor series are enough.
"""

import math

import numpy as np

from flock3d.engine.operations import FLOAT, INT
from flock3d.engine.values import Scalar, apply

# In parts so short that their multiples are exact.
QUARTER_TURN = (201 / 128, 2029 / 2**22, math.pi / 2 - 201 / 128 - 2029 / 2**22)
LOG_2 = (355 / 512, math.log(2) - 355 / 512)
MANTISSA_BITS, EXPONENT_BIAS = 23, 127


def sin(x: Scalar, quarter_turns: int = 0) -> Scalar:
    turns, rest = _in_steps_of(QUARTER_TURN, x)
    quadrant = turns + quarter_turns
    sine = rest * _series(rest * rest, [(-1) ** n / math.factorial(2 * n + 1) for n in range(5)])
    cosine = _series(rest * rest, [(-1) ** n / math.factorial(2 * n) for n in range(6)])
    size = np.where((quadrant & 1) == 0, sine, cosine)
    return np.where((quadrant & 2) == 0, size, -size)


def cos(x: Scalar) -> Scalar:
    return sin(x, quarter_turns=1)


def arctan2(y: Scalar, x: Scalar) -> Scalar:
    shorter, longer = np.minimum(abs(y), abs(x)), np.maximum(abs(x), abs(y))
    past_eighth = shorter > math.tan(math.pi / 8) * longer
    tangent = np.where(past_eighth, shorter - longer, shorter) / np.where(past_eighth, shorter + longer, longer)
    angle = tangent * _series(tangent * tangent, [(-1) ** n / (2 * n + 1) for n in range(9)])
    angle = np.where(past_eighth, angle + math.pi / 4, angle)
    angle = np.where(abs(y) > abs(x), math.pi / 2 - angle, angle)
    angle = np.where(x < 0, math.pi - angle, angle)
    return np.where(longer == 0, 0.0, np.where(y < 0, -angle, angle))


def exp(x: Scalar) -> Scalar:
    doublings, rest = _in_steps_of(LOG_2, np.clip(x, -104.0, 89.0))
    # In two halves, since the whole power of two may be out of range where the result is not.
    half = doublings >> 1
    return (1 + _small_expm1(rest)) * _two_to_the(half) * _two_to_the(doublings - half)


def expm1(x: Scalar) -> Scalar:
    return np.where(abs(x) < math.log(2) / 2, _small_expm1(x), exp(x) - 1)


def log(x: Scalar) -> Scalar:
    bits: Scalar = apply("bits_of_float", INT, x)
    doublings = (bits - int(FLOAT(math.sqrt(0.5)).view(INT))) >> MANTISSA_BITS
    near_one: Scalar = apply("float_of_bits", FLOAT, bits - (doublings << MANTISSA_BITS))
    ratio = (near_one - 1) / (near_one + 1)
    logarithm = ratio * _series(ratio * ratio, [2 / (2 * n + 1) for n in range(5)]) + doublings * math.log(2)
    return np.where((x > 0) & (x < np.inf), logarithm, np.where(x == 0, -np.inf, np.sqrt(x)))


def power(base: Scalar, exponent: Scalar) -> Scalar:
    size = np.where(exponent == 0, 1.0, exp(exponent * log(abs(base))))
    sign_if_negative = np.where(exponent == np.floor(exponent), 1 - 2 * (exponent % 2), np.nan)
    return np.where(base < 0, sign_if_negative * size, size)


def _in_steps_of(step: tuple[float, ...], x: Scalar) -> tuple[Scalar, Scalar]:
    """The nearest whole number of steps, and what is left."""
    steps = np.rint(x * (1 / sum(step)))
    for part in step:
        x = x - steps * part
    return steps.astype(int), x


def _small_expm1(x: Scalar) -> Scalar:
    return x * _series(x, [1 / math.factorial(n + 1) for n in range(7)])


def _two_to_the(exponent: Scalar) -> Scalar:
    return apply("float_of_bits", FLOAT, (exponent + EXPONENT_BIAS) << MANTISSA_BITS)


def _series(x: Scalar, coefficients: list[float]) -> Scalar:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total
