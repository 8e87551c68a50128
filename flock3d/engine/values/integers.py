"""Exact integer arithmetic. A value's bound decides between 32 and 64 bits, and a result past 64 is poison."""

import math
import operator
from functools import reduce

import numpy as np

from flock3d.engine.ir import FLOAT, INT, LONG
from flock3d.engine.values.value import LARGEST, Scalar, Value, alike, apply, converted, poisoned, truncated

OVERFLOW = "a whole number goes past 9e18; take it modulo something sooner, or multiply by 1.0 first"
OPERATORS = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul}
EXPONENT_BITS = 6  # 2 to any higher power overflows


def wrapping(operation: str, a: Scalar, b: Scalar) -> Scalar:
    """Add, subtract or multiply modulo 2³², as a hash wants. Plain arrays keep their own width."""
    if Value not in (type(a), type(b)):
        return OPERATORS[operation](a, b)
    words = (truncated(each, INT) if type(each) is Value else converted(_signed(each), INT) for each in (a, b))
    return apply(operation, INT, *words).but(bound=2**31)


def _signed(word: int) -> int:
    return (word + 2**31) % 2**32 - 2**31


def arithmetic(operation: str, a: Value, b: Value) -> Scalar:
    """Add, subtract or multiply."""
    bound = a.bound * b.bound if operation == "multiply" else a.bound + b.bound
    result = _bounded(operation, bound, a, b)
    if bound <= LARGEST[LONG]:
        return result
    return unless_overflowing(result, apply(operation, FLOAT, *alike(a, b, at_least=FLOAT)))


def unless_overflowing(result: Value, estimate: Scalar) -> Scalar:
    """`estimate` is the same result as a float."""
    return poisoned(result.but(bound=LARGEST[LONG]), abs(estimate) >= LARGEST[LONG], OVERFLOW)


def bitwise(operation: str, a: Value, b: Value) -> Scalar:
    masks = [each.bound for each in (a, b) if operation == "and" and each.is_constant and each.raw >= 0]
    bound = min(masks, default=1 << max(a.bound, b.bound).bit_length())
    a, b = alike(a, b)
    return _narrowed(apply(operation, a.kind, a, b), bound)


def floor_divide(a: Value, b: Value) -> Scalar:
    """A division by 0 gives 0, as in numpy."""
    dividend, divisor = alike(a * np.sign(b), np.maximum(abs(b), 1))
    quotient = apply("quotient", dividend.kind, dividend, divisor)
    was_rounded_up = apply("multiply", dividend.kind, quotient, divisor) > dividend
    return _bounded("subtract", a.bound, quotient, was_rounded_up)


def remainder(a: Value, b: Value) -> Scalar:
    """It is smaller than the divisor, so it is right even where the product wraps."""
    a, b, quotient = alike(a, b, floor_divide(a, b))
    rest = apply("subtract", a.kind, a, apply("multiply", a.kind, b, quotient))
    return _narrowed(np.where(b == 0, 0, rest), b.bound)


def left_shift(a: Value, count: Value) -> Scalar:
    bound = a.bound << min(count.bound, 64)
    result = _bounded("shift_left", bound, a, count & (31 if bound <= LARGEST[INT] else 63))
    if bound > LARGEST[LONG]:
        result = unless_overflowing(result, a * 2.0 ** np.minimum(count, 64))
    return _unless_negative(result, count)


def right_shift(a: Value, count: Value) -> Scalar:
    most = 63 if a.kind is LONG else 31
    result = apply("shift_right", a.kind, a, converted(np.minimum(count, most) & most, a.kind))
    bound = (a.bound >> count.bound) + 1 if count.is_constant else a.bound
    return _unless_negative(_narrowed(result, bound), count)


def power(base: Value, exponent: Value) -> Scalar:
    """By squaring. Past the bits that are looked at, only powers of 0, 1 and -1 fit, and they need only the parity."""
    bound = max(base.bound, 1) ** min(exponent.bound, 1 << EXPONENT_BITS)
    kind = INT if bound <= LARGEST[INT] else LONG
    short = np.minimum(exponent, (1 << EXPONENT_BITS) - 2 + (exponent & 1))
    square = truncated(base, kind)
    factors: list[Scalar] = [converted(1, kind)]
    for bit in range(min(exponent.bound.bit_length(), EXPONENT_BITS)):
        factors.append(np.where((short >> bit) & 1, square, 1))
        square = apply("multiply", kind, square, square)
    result = poisoned(reduce(lambda a, b: apply("multiply", kind, a, b), factors).but(bound=bound), base.poison)
    if bound > LARGEST[LONG]:
        logarithm = exponent * np.log(np.maximum(abs(base), 1))
        result = poisoned(result.but(bound=LARGEST[LONG]), logarithm >= math.log(LARGEST[LONG]), OVERFLOW)
    return poisoned(result, exponent < 0, "numpy raises no whole number to a negative power; write 2.0 for 2")


def round_to_multiple(a: Value, step: Value) -> Scalar:
    """A tie goes to the even multiple."""
    below, rest = a // step, a % step
    is_tie = rest == step - rest
    return (below + ((rest > step - rest) | (is_tie & (below % 2 == 1)))) * step


def _unless_negative(result: Value, count: Value) -> Scalar:
    if count.is_constant and count.raw >= 0:
        return result
    return poisoned(result, count < 0, "it shifts by a negative count; shift the other way")


def _bounded(operation: str, bound: int, a: Value, b: Value) -> Scalar:
    """In a width that holds the operands and a result within the bound."""
    a, b = alike(a, b, at_least=INT if bound <= LARGEST[INT] else LONG)
    return _narrowed(apply(operation, a.kind, a, b), bound)


def _narrowed(value: Scalar, bound: int) -> Scalar:
    return (truncated(value, INT) if bound <= LARGEST[INT] else value).but(bound=bound)
