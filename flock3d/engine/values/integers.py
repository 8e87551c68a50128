"""Exact integer arithmetic. Each value's bound chooses 32 or 64 bits, and a result that overflows 64 is poison."""

import math
import operator
from functools import reduce

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT, LONG, MAX_MAGNITUDE, DType
from flock3d.engine.ir import Op
from flock3d.engine.values.casting import cast, cast_unchecked, promote
from flock3d.engine.values.operations import apply
from flock3d.engine.values.poison import poison_where
from flock3d.engine.values.scalar import Scalar, Value

OVERFLOW = "a whole number goes past 9e18; take it modulo something sooner, or multiply by 1.0 first"
PYTHON_OPERATORS = {Op.ADD: operator.add, Op.SUBTRACT: operator.sub, Op.MULTIPLY: operator.mul}
MAX_EXPONENT_BITS = 6  # with a longer exponent, even a power of 2 overflows


def wrapping_add(a: Scalar, b: Scalar) -> Scalar:
    return _wrapping(Op.ADD, a, b)


def wrapping_subtract(a: Scalar, b: Scalar) -> Scalar:
    return _wrapping(Op.SUBTRACT, a, b)


def wrapping_multiply(a: Scalar, b: Scalar) -> Scalar:
    return _wrapping(Op.MULTIPLY, a, b)


def _wrapping(op: Op, a: Scalar, b: Scalar) -> Scalar:
    """Arithmetic modulo 2³², as hashes need. Plain arrays keep their own width."""
    if Value not in (type(a), type(b)):
        return PYTHON_OPERATORS[op](a, b)
    words = (cast_unchecked(each, INT) if type(each) is Value else cast(_to_signed(each), INT) for each in (a, b))
    return apply(op, INT, *words).replace(bound=2**31)


def _to_signed(word: int) -> int:
    return (word + 2**31) % 2**32 - 2**31


def arithmetic(op: Op, a: Value, b: Value) -> Scalar:
    """Add, subtract or multiply."""
    bound = a.bound * b.bound if op is Op.MULTIPLY else a.bound + b.bound
    result = _apply_bounded(op, bound, a, b)
    if bound <= MAX_MAGNITUDE[LONG]:
        return result
    return check_overflow(result, apply(op, FLOAT, *promote(a, b, at_least=FLOAT)))


def check_overflow(result: Value, estimate: Scalar) -> Scalar:
    """Poison a LONG result where `estimate`, the same result computed in floats, is out of range."""
    return poison_where(result.replace(bound=MAX_MAGNITUDE[LONG]), abs(estimate) >= MAX_MAGNITUDE[LONG], OVERFLOW)


def bitwise(op: Op, a: Value, b: Value) -> Scalar:
    masks = [each.bound for each in (a, b) if op is Op.AND and each.is_constant and each.raw >= 0]
    bound = min(masks, default=1 << max(a.bound, b.bound).bit_length())
    a, b = promote(a, b)
    return _narrow(apply(op, a.dtype, a, b), bound)


def floor_divide(a: Value, b: Value) -> Scalar:
    """A division by 0 gives 0, as in numpy."""
    dividend, divisor = promote(a * np.sign(b), np.maximum(abs(b), 1))
    quotient = apply(Op.QUOTIENT, dividend.dtype, dividend, divisor)
    was_rounded_up = apply(Op.MULTIPLY, dividend.dtype, quotient, divisor) > dividend
    return _apply_bounded(Op.SUBTRACT, a.bound, quotient, was_rounded_up)


def remainder(a: Value, b: Value) -> Scalar:
    """The result is smaller than the divisor, so it is right even where the intermediate product wraps."""
    a, b, quotient = promote(a, b, floor_divide(a, b))
    rest = apply(Op.SUBTRACT, a.dtype, a, apply(Op.MULTIPLY, a.dtype, b, quotient))
    return _narrow(np.where(b == 0, 0, rest), b.bound)


def left_shift(a: Value, count: Value) -> Scalar:
    bound = a.bound << min(count.bound, 64)
    result = _apply_bounded(Op.SHIFT_LEFT, bound, a, count & (31 if bound <= MAX_MAGNITUDE[INT] else 63))
    if bound > MAX_MAGNITUDE[LONG]:
        result = check_overflow(result, a * 2.0 ** np.minimum(count, 64))
    return _check_shift_count(result, count)


def right_shift(a: Value, count: Value) -> Scalar:
    max_count = 63 if a.dtype is LONG else 31
    result = apply(Op.SHIFT_RIGHT, a.dtype, a, cast(np.minimum(count, max_count) & max_count, a.dtype))
    bound = (a.bound >> count.bound) + 1 if count.is_constant else a.bound
    return _check_shift_count(_narrow(result, bound), count)


def power(base: Value, exponent: Value) -> Scalar:
    """Exponentiation by squaring. A longer exponent fits only for 0, 1 and -1, so it is clamped, keeping its parity."""
    bound = max(base.bound, 1) ** min(exponent.bound, 1 << MAX_EXPONENT_BITS)
    dtype: DType = INT if bound <= MAX_MAGNITUDE[INT] else LONG
    clamped = np.minimum(exponent, (1 << MAX_EXPONENT_BITS) - 2 + (exponent & 1))
    square = cast_unchecked(base, dtype)
    factors: list[Scalar] = [cast(1, dtype)]
    for bit in range(min(exponent.bound.bit_length(), MAX_EXPONENT_BITS)):
        factors.append(np.where((clamped >> bit) & 1, square, 1))
        square = apply(Op.MULTIPLY, dtype, square, square)
    product = reduce(lambda a, b: apply(Op.MULTIPLY, dtype, a, b), factors)
    result = poison_where(product.replace(bound=bound), base.poison)
    if bound > MAX_MAGNITUDE[LONG]:
        logarithm = exponent * np.log(np.maximum(abs(base), 1))
        result = poison_where(
            result.replace(bound=MAX_MAGNITUDE[LONG]), logarithm >= math.log(MAX_MAGNITUDE[LONG]), OVERFLOW
        )
    return poison_where(result, exponent < 0, "numpy cannot raise a whole number to a negative power; write 2.0 for 2")


def round_to_multiple(a: Value, step: Value) -> Scalar:
    """A tie goes to the even multiple."""
    below = a // step
    rest = a % step
    is_tie = rest == step - rest
    rounds_up = (rest > step - rest) | (is_tie & (below % 2 == 1))
    return (below + rounds_up) * step


def _check_shift_count(result: Value, count: Value) -> Scalar:
    if count.is_constant and count.raw >= 0:
        return result
    return poison_where(result, count < 0, "a shift count is negative; shift the other way")


def _apply_bounded(op: Op, bound: int, a: Value, b: Value) -> Scalar:
    """Apply an operation in a width that holds both operands and any result up to `bound`."""
    a, b = promote(a, b, at_least=INT if bound <= MAX_MAGNITUDE[INT] else LONG)
    return _narrow(apply(op, a.dtype, a, b), bound)


def _narrow(value: Scalar, bound: int) -> Scalar:
    return (cast_unchecked(value, INT) if bound <= MAX_MAGNITUDE[INT] else value).replace(bound=bound)
