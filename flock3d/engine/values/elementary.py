"""Elementary functions in single precision, good to a few parts in ten million, with numpy's special cases.

Libraries' own differ in the last bit from one another and from one processor to the next, and a flock magnifies that.
Each of these brings its argument into a short range, where a few terms of the Taylor series are enough.
"""

import math

import numpy as np

from flock3d.engine.ir import FLOAT, INT, LONG
from flock3d.engine.values.integers import wrapping
from flock3d.engine.values.value import Mask, Scalar, apply, converted

# In parts so short that their multiples are exact.
QUARTER_TURN = (201 / 128, 2029 / 2**22, math.pi / 2 - 201 / 128 - 2029 / 2**22)
LOG_2 = (355 / 512, math.log(2) - 355 / 512)
LARGEST_ANGLE = 131_000  # rad; past it, a multiple of the first part of a quarter turn is no longer exact
MANTISSA_BITS, EXPONENT_BIAS = 23, 127
EXPONENT_MASK = 0xFF << MANTISSA_BITS
SMALLEST_NORMAL = 2.0 ** (1 - EXPONENT_BIAS)
LONGEST_SHIFT = 62 - MANTISSA_BITS  # of a mantissa, within 64 bits
QUOTIENT_BITS = 2 * LONGEST_SHIFT - 1  # up to which a remainder is exact
WHOLE_EXPONENT_BITS = 5  # powers up to the 31st are products, so that 3.0 ** 3 is 27


def is_finite(x: Scalar) -> Mask:
    """By its bits, since a GPU's driver may assume that every float is."""
    return (_bits_of(x) & EXPONENT_MASK) != EXPONENT_MASK


def sin(x: Scalar, quarter_turns: int = 0) -> Scalar:
    turns, rest = _in_steps_of(QUARTER_TURN, x)
    quadrant = wrapping("add", turns, quarter_turns)
    sine = rest * _series(rest * rest, [(-1) ** n / math.factorial(2 * n + 1) for n in range(5)])
    cosine = _series(rest * rest, [(-1) ** n / math.factorial(2 * n) for n in range(6)])
    size = np.where((quadrant & 1) == 0, sine, cosine)
    return np.where((quadrant & 2) == 0, size, -size)


def cos(x: Scalar) -> Scalar:
    return sin(x, quarter_turns=1)


def arctan2(y: Scalar, x: Scalar) -> Scalar:
    is_steep = abs(y) > abs(x)
    shorter, longer = np.where(is_steep, abs(x), abs(y)), np.where(is_steep, abs(y), abs(x))
    scale = np.where(longer > 1e37, 0.125, 1.0)  # their sum must not overflow
    shorter, longer = shorter * scale, longer * scale
    past_eighth = shorter > math.tan(math.pi / 8) * longer
    tangent = np.where(past_eighth, shorter - longer, shorter) / np.where(past_eighth, shorter + longer, longer)
    angle = tangent * _series(tangent * tangent, [(-1) ** n / (2 * n + 1) for n in range(9)])
    angle = np.where(past_eighth, angle + math.pi / 4, angle)
    angle = np.where(shorter == longer, np.where(longer == 0, 0.0, math.pi / 4), angle)  # 0 / 0, or inf / inf
    angle = np.where(is_steep, math.pi / 2 - angle, angle)
    angle = np.where(_sign_bit(x), math.pi - angle, angle)
    return np.where(_sign_bit(y), -angle, angle)


def hypot(a: Scalar, b: Scalar) -> Scalar:
    """Very large and very small sides are scaled, or their squares would be out of range."""
    size = abs(a) + abs(b)
    scale = np.where(size > 2.0**60, 2.0**-70, np.where(size < 2.0**-50, 2.0**90, 1.0))
    length = np.sqrt(np.square(a * scale) + np.square(b * scale)) / scale
    return np.where((abs(a) == np.inf) | (abs(b) == np.inf), np.inf, length)


def exp(x: Scalar) -> Scalar:
    doublings, rest = _in_steps_of(LOG_2, np.clip(x, -104.0, 89.0))
    return _scaled(1 + _small_expm1(rest), doublings)


def expm1(x: Scalar) -> Scalar:
    return np.where(abs(x) < math.log(2) / 2, _small_expm1(x), exp(x) - 1)


def tanh(x: Scalar) -> Scalar:
    shortfall = expm1(-2 * abs(x))
    return np.sign(x) * -shortfall / (2 + shortfall)


def log(x: Scalar) -> Scalar:
    is_subnormal = x < SMALLEST_NORMAL
    bits = _bits_of(np.where(is_subnormal, x * 2.0**MANTISSA_BITS, x))
    doublings = wrapping("subtract", bits, int(FLOAT(math.sqrt(0.5)).view(INT))) >> MANTISSA_BITS
    near_one = _float_of(wrapping("subtract", bits, wrapping("multiply", doublings, 1 << MANTISSA_BITS)))
    doublings = doublings - np.where(is_subnormal, MANTISSA_BITS, 0)
    ratio = (near_one - 1) / (near_one + 1)
    logarithm = ratio * _series(ratio * ratio, [2 / (2 * n + 1) for n in range(5)]) + doublings * math.log(2)
    return np.where((x > 0) & is_finite(x), logarithm, np.where(x == 0, -np.inf, np.sqrt(x)))


def power(base: Scalar, exponent: Scalar) -> Scalar:
    is_whole = exponent == np.floor(exponent)
    is_odd = is_whole & (exponent != 2 * np.floor(exponent / 2))
    size = np.where(abs(base) == 1, 1.0, exp(exponent * log(abs(base))))
    size = np.where(is_whole & (abs(exponent) < 2**WHOLE_EXPONENT_BITS), _whole_power(abs(base), exponent), size)
    is_complex = (base < 0) & is_finite(base) & ~is_whole
    return np.where(is_complex, np.nan, np.where(is_odd & _sign_bit(base), -size, size))


def remainder(a: Scalar, b: Scalar) -> Scalar:
    """With the divisor's sign."""
    rest = _fmod(a, b)
    return np.where(_is_opposed(rest, b), rest + b, rest)


def floor_divide(a: Scalar, b: Scalar) -> Scalar:
    """From the remainder, since `a / b` may be rounded up to a whole number."""
    rest = _fmod(a, b)
    return np.where(b == 0, a / b, np.rint((a - rest) / b) - _is_opposed(rest, b))


def _is_opposed(rest: Scalar, divisor: Scalar) -> Mask:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


def _fmod(a: Scalar, b: Scalar) -> Scalar:
    """The exact remainder with the dividend's sign, by long division of the mantissas."""
    (rest, exponent), (divisor, divisors_exponent) = _decomposed(a), _decomposed(b)
    gap = np.clip(exponent - divisors_exponent, 0, 2 * LONGEST_SHIFT)
    for shift in (gap >> 1, gap - (gap >> 1)):
        rest = apply("shift_left", LONG, converted(rest, LONG), converted(shift, LONG)) % divisor
    size = np.where(abs(a) < abs(b), abs(a), _scaled(converted(rest, FLOAT), divisors_exponent))
    return np.where(is_finite(a) & (abs(b) > 0), np.where(a < 0, -size, size), np.nan)


def _decomposed(x: Scalar) -> tuple[Scalar, Scalar]:
    """Whole numbers such that |x| = mantissa * 2 ** exponent."""
    biased = (_bits_of(x) >> MANTISSA_BITS) & 0xFF
    mantissa = (_bits_of(x) & ((1 << MANTISSA_BITS) - 1)) + np.where(biased > 0, 1 << MANTISSA_BITS, 0)
    return mantissa, np.maximum(biased, 1) - (EXPONENT_BIAS + MANTISSA_BITS)


def _whole_power(base: Scalar, exponent: Scalar) -> Scalar:
    count, square = converted(abs(exponent), INT), base
    product: Scalar = 1.0
    for bit in range(WHOLE_EXPONENT_BITS):
        product, square = np.where(count & (1 << bit), product * square, product), square * square
    return np.where(exponent < 0, 1 / product, product)


def _in_steps_of(step: tuple[float, ...], x: Scalar) -> tuple[Scalar, Scalar]:
    """The nearest whole number of steps, and what is left."""
    steps = np.rint(x * (1 / sum(step)))
    for part in step:
        x = x - steps * part
    return converted(steps, INT).but(poison=None), x


def _small_expm1(x: Scalar) -> Scalar:
    return x * _series(x, [1 / math.factorial(n + 1) for n in range(7)])


def _scaled(x: Scalar, doublings: Scalar) -> Scalar:
    """In two halves, since the whole power of two may be out of range where the result is not."""
    half = doublings >> 1
    return x * _two_to_the(half) * _two_to_the(wrapping("subtract", doublings, half))


def _two_to_the(exponent: Scalar) -> Scalar:
    return _float_of(wrapping("multiply", wrapping("add", exponent, EXPONENT_BIAS), 1 << MANTISSA_BITS))


def _sign_bit(x: Scalar) -> Mask:
    """It tells -0.0 from 0.0."""
    return _bits_of(x) < 0


def _bits_of(x: Scalar) -> Scalar:
    return apply("bits_of_float", INT, x).but(bound=2**31)


def _float_of(bits: Scalar) -> Scalar:
    return apply("float_of_bits", FLOAT, bits)


def _series(x: Scalar, coefficients: list[float]) -> Scalar:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total
