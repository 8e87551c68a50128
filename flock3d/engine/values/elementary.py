"""Elementary functions in single precision, good to a few parts in ten million, with numpy's special cases.

Maths libraries differ in the last bit, from each other and between processors, and a flock magnifies that. So these are
built from IR operations: each reduces its argument to a short range, where a few terms of the Taylor series suffice.
"""

import math

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT, LONG
from flock3d.engine.ir import Op
from flock3d.engine.values.casting import cast
from flock3d.engine.values.integers import wrapping_add, wrapping_multiply, wrapping_subtract
from flock3d.engine.values.operations import apply
from flock3d.engine.values.scalar import Mask, Scalar

# Each constant is a sum of terms, the first of which have so few bits that their multiples are exact (Cody and Waite).
HALF_PI = (201 / 128, 2029 / 2**22, math.pi / 2 - 201 / 128 - 2029 / 2**22)
LOG_2 = (355 / 512, math.log(2) - 355 / 512)
MAX_ANGLE = 131_000  # rad; beyond this, a multiple of the first term of HALF_PI is no longer exact
MANTISSA_BITS = 23
EXPONENT_BIAS = 127
EXPONENT_MASK = 0xFF << MANTISSA_BITS
SMALLEST_NORMAL = 2.0 ** (1 - EXPONENT_BIAS)
MAX_MANTISSA_SHIFT = 62 - MANTISSA_BITS  # the shifted mantissa still fits a LONG
QUOTIENT_BITS = 2 * MAX_MANTISSA_SHIFT - 1  # a remainder is exact while the quotient has at most this many bits
INTEGER_EXPONENT_BITS = 5  # powers up to the 31st are products, so that 3.0 ** 3 is 27


def is_finite(x: Scalar) -> Mask:
    """Tests the bits, since a GPU's driver may assume that every float is finite."""
    return (_to_bits(x) & EXPONENT_MASK) != EXPONENT_MASK


def sin(x: Scalar, quarter_turns: int = 0) -> Scalar:
    turns, rest = _reduce_range(HALF_PI, x)
    quadrant = wrapping_add(turns, quarter_turns)
    sine = rest * _horner(rest * rest, [(-1) ** n / math.factorial(2 * n + 1) for n in range(5)])
    cosine = _horner(rest * rest, [(-1) ** n / math.factorial(2 * n) for n in range(6)])
    magnitude = np.where((quadrant & 1) == 0, sine, cosine)
    return np.where((quadrant & 2) == 0, magnitude, -magnitude)


def cos(x: Scalar) -> Scalar:
    return sin(x, quarter_turns=1)


def arctan2(y: Scalar, x: Scalar) -> Scalar:
    is_steep = abs(y) > abs(x)
    shorter = np.where(is_steep, abs(x), abs(y))
    longer = np.where(is_steep, abs(y), abs(x))
    scale = np.where(longer > 1e37, 0.125, 1.0)  # so that shorter + longer cannot overflow
    shorter, longer = shorter * scale, longer * scale
    past_eighth = shorter > math.tan(math.pi / 8) * longer
    tangent = np.where(past_eighth, shorter - longer, shorter) / np.where(past_eighth, shorter + longer, longer)
    angle = tangent * _horner(tangent * tangent, [(-1) ** n / (2 * n + 1) for n in range(9)])
    angle = np.where(past_eighth, angle + math.pi / 4, angle)
    angle = np.where(shorter == longer, np.where(longer == 0, 0.0, math.pi / 4), angle)  # 0 / 0, or inf / inf
    angle = np.where(is_steep, math.pi / 2 - angle, angle)
    angle = np.where(_sign_bit(x), math.pi - angle, angle)
    return np.where(_sign_bit(y), -angle, angle)


def hypot(a: Scalar, b: Scalar) -> Scalar:
    """Very large and very small sides are scaled, or their squares would be out of range."""
    magnitude = abs(a) + abs(b)
    scale = np.where(magnitude > 2.0**60, 2.0**-70, np.where(magnitude < 2.0**-50, 2.0**90, 1.0))
    length = np.sqrt(np.square(a * scale) + np.square(b * scale)) / scale
    return np.where((abs(a) == np.inf) | (abs(b) == np.inf), np.inf, length)


def exp(x: Scalar) -> Scalar:
    exponent, rest = _reduce_range(LOG_2, np.clip(x, -104.0, 89.0))
    return _ldexp(1 + _small_expm1(rest), exponent)


def expm1(x: Scalar) -> Scalar:
    return np.where(abs(x) < math.log(2) / 2, _small_expm1(x), exp(x) - 1)


def tanh(x: Scalar) -> Scalar:
    term = expm1(-2 * abs(x))
    return np.sign(x) * -term / (2 + term)


def log(x: Scalar) -> Scalar:
    is_subnormal = x < SMALLEST_NORMAL
    bits = _to_bits(np.where(is_subnormal, x * 2.0**MANTISSA_BITS, x))
    exponent = wrapping_subtract(bits, int(FLOAT(math.sqrt(0.5)).view(INT))) >> MANTISSA_BITS
    near_one = _from_bits(wrapping_subtract(bits, wrapping_multiply(exponent, 1 << MANTISSA_BITS)))
    exponent = exponent - np.where(is_subnormal, MANTISSA_BITS, 0)
    ratio = (near_one - 1) / (near_one + 1)
    logarithm = ratio * _horner(ratio * ratio, [2 / (2 * n + 1) for n in range(5)]) + exponent * math.log(2)
    return np.where((x > 0) & is_finite(x), logarithm, np.where(x == 0, -np.inf, np.sqrt(x)))


def power(base: Scalar, exponent: Scalar) -> Scalar:
    is_integer = exponent == np.floor(exponent)
    is_odd = is_integer & (exponent != 2 * np.floor(exponent / 2))
    magnitude = np.where(abs(base) == 1, 1.0, exp(exponent * log(abs(base))))
    magnitude = np.where(
        is_integer & (abs(exponent) < 2**INTEGER_EXPONENT_BITS), _integer_power(abs(base), exponent), magnitude
    )
    is_complex = (base < 0) & is_finite(base) & ~is_integer
    return np.where(is_complex, np.nan, np.where(is_odd & _sign_bit(base), -magnitude, magnitude))


def remainder(a: Scalar, b: Scalar) -> Scalar:
    """The result has the divisor's sign, as in numpy."""
    rest = _fmod(a, b)
    return np.where(_signs_differ(rest, b), rest + b, rest)


def floor_divide(a: Scalar, b: Scalar) -> Scalar:
    """Computed from the remainder, since `a / b` may be rounded up to a whole number."""
    rest = _fmod(a, b)
    return np.where(b == 0, a / b, np.rint((a - rest) / b) - _signs_differ(rest, b))


def _signs_differ(rest: Scalar, divisor: Scalar) -> Mask:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


def _fmod(a: Scalar, b: Scalar) -> Scalar:
    """The exact remainder with the dividend's sign, by long division of the mantissas."""
    rest, exponent = _decompose(a)
    divisor, divisor_exponent = _decompose(b)
    gap = np.clip(exponent - divisor_exponent, 0, 2 * MAX_MANTISSA_SHIFT)
    for shift in (gap >> 1, gap - (gap >> 1)):
        rest = apply(Op.SHIFT_LEFT, LONG, cast(rest, LONG), cast(shift, LONG)) % divisor
    magnitude = np.where(abs(a) < abs(b), abs(a), _ldexp(cast(rest, FLOAT), divisor_exponent))
    return np.where(is_finite(a) & (abs(b) > 0), np.where(a < 0, -magnitude, magnitude), np.nan)


def _decompose(x: Scalar) -> tuple[Scalar, Scalar]:
    """Integers such that |x| = mantissa * 2 ** exponent."""
    biased = (_to_bits(x) >> MANTISSA_BITS) & 0xFF
    mantissa = (_to_bits(x) & ((1 << MANTISSA_BITS) - 1)) + np.where(biased > 0, 1 << MANTISSA_BITS, 0)
    return mantissa, np.maximum(biased, 1) - (EXPONENT_BIAS + MANTISSA_BITS)


def _integer_power(base: Scalar, exponent: Scalar) -> Scalar:
    count = cast(abs(exponent), INT)
    square = base
    product: Scalar = 1.0
    for bit in range(INTEGER_EXPONENT_BITS):
        product = np.where(count & (1 << bit), product * square, product)
        square = square * square
    return np.where(exponent < 0, 1 / product, product)


def _reduce_range(step: tuple[float, ...], x: Scalar) -> tuple[Scalar, Scalar]:
    """Split x into the nearest whole number of steps and a remainder. `step` is given as a sum of terms."""
    steps = np.rint(x * (1 / sum(step)))
    for term in step:
        x = x - steps * term
    return cast(steps, INT).replace(poison=None), x


def _small_expm1(x: Scalar) -> Scalar:
    return x * _horner(x, [1 / math.factorial(n + 1) for n in range(7)])


def _ldexp(x: Scalar, exponent: Scalar) -> Scalar:
    """x * 2 ** exponent, in two halves, since the power itself may be out of range where the result is not."""
    half = exponent >> 1
    return x * _exp2(half) * _exp2(wrapping_subtract(exponent, half))


def _exp2(exponent: Scalar) -> Scalar:
    return _from_bits(wrapping_multiply(wrapping_add(exponent, EXPONENT_BIAS), 1 << MANTISSA_BITS))


def _sign_bit(x: Scalar) -> Mask:
    """Unlike `x < 0`, this is true for -0.0."""
    return _to_bits(x) < 0


def _to_bits(x: Scalar) -> Scalar:
    return apply(Op.FLOAT_TO_BITS, INT, x).replace(bound=2**31)


def _from_bits(bits: Scalar) -> Scalar:
    return apply(Op.BITS_TO_FLOAT, FLOAT, bits)


def _horner(x: Scalar, coefficients: list[float]) -> Scalar:
    """Evaluate a polynomial, whose constant term comes first."""
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total
