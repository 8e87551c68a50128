"""Random expressions, and plain numpy's result for each of their steps."""

import operator
from typing import NamedTuple

import numpy as np

from flock3d.engine.values.dispatch import UFUNCS

ROWS = 96
FLOATS = [0, -0.0, 1, -1, 2, -3, 0.5, 2.5, 0.1, 5.478, 27, 1e-4, -1e-7, 88, 1e5, 123273216, 1e-30, 3e38]
FLOATS += [np.pi, np.inf, -np.inf, np.nan]
INTEGERS = [0, 1, -1, 2, 3, 5, -7, 25, 31, 32, 63, 64, 395, 46341, 2**31 - 1, 1 - 2**31]
CONSTANTS = [True, False, 0, 1, -1, 2, 3, 4, -5, 10, 33, 2**31, 2654435761, -(10**15), 0.5, 2.0, -1.5, 0.1, 1e10]

# By name: a function that takes values or plain arrays alike, and its number of operands.
CALLS = {each.__name__: (each, each.nin) for each in UFUNCS} | {
    "where": (np.where, 3),
    "clip": (np.clip, 3),
    "clip above": (lambda a, b: np.clip(a, None, b), 2),
    "clip method": (lambda a, b: a.clip(min=b), 2),
    "round": (np.round, 1),
    "round to tenths": (lambda a: np.round(a, 1), 1),
    "round to tens": (lambda a: np.round(a, decimals=-1), 1),
    "astype int": (lambda a: a.astype(int), 1),
    "astype int8": (lambda a: a.astype(np.int8), 1),
    "astype bool": (lambda a: a.astype(bool), 1),
    "astype float": (lambda a: a.astype(float), 1),
    **{
        f"operator {name}": (getattr(operator, name), 2)
        for name in ("add", "sub", "mul", "floordiv", "mod", "pow", "lshift", "rshift", "and_", "xor")
    },
}
# For these the error is absolute, since the result passes through 0 while the argument is large.
ANGLE_ERROR_SCALES = {"sin": lambda _: 1, "cos": lambda _: 1, "tan": lambda result: 1 + result**2}
MAY_OVERFLOW = ("add", "subtract", "multiply", "square", "power", "left_shift", "negative", "round to tens")
MAY_OVERFLOW += tuple(f"operator {name}" for name in ("add", "sub", "mul", "pow", "lshift"))


class Step(NamedTuple):
    name: str
    operands: tuple  # each is an earlier step's index in a list, or a constant


def columns(random):
    """Ordinary numbers, mixed with those at which functions go wrong."""

    def mixed(special, ordinary, dtype):
        return np.where(random.random(ROWS) < 0.5, random.choice(special, ROWS), ordinary).astype(dtype)

    floats = [mixed(FLOATS, random.normal(0, 3, ROWS), np.float32) for _ in range(2)]
    return floats + [mixed(INTEGERS, random.integers(-9, 10, ROWS), np.int32) for _ in range(2)]


def random_step(random, name, earlier):
    """At most one operand is a constant, and never the only one or a method's receiver."""
    operands = [[int(random.integers(earlier))] for _ in range(CALLS[name][1])]
    if len(operands) > 1 and random.random() < 0.4:
        place = random.integers("clip" in name, len(operands))
        operands[place] = CONSTANTS[random.integers(len(CONSTANTS))]
    return Step(name, tuple(operands))


def apply_step(step, values):
    return CALLS[step.name][0](*(values[each[0]] if isinstance(each, list) else each for each in step.operands))


def numpy_result(step, arrays):
    """The result and the operands, as float32 or int64, even where numpy would use int8 for two booleans."""
    given = [arrays[each[0]] if isinstance(each, list) else np.full(ROWS, each) for each in step.operands]
    function = CALLS[step.name][0]
    with np.errstate(all="ignore"):
        kind = function(*(np.ones(1, each.dtype) for each in given)).dtype.kind
        numbers = given[step.name == "where" :]
        is_float = kind == "f" or any(each.dtype.kind == "f" for each in numbers)
        if is_float or kind == "i":
            numbers = [each.astype(np.float32 if is_float else np.int64) for each in numbers]
        if "pow" in step.name and not is_float:
            numbers[1] = abs(numbers[1])  # one negative exponent would make numpy refuse all the rows
        return function(*given[: step.name == "where"], *numbers), numbers


def may_be_poison(step, operands):
    """The rows for which the docs allow a refusal."""
    first, last = operands[0].astype(float), operands[-1].astype(float)
    is_integer, name = operands[0].dtype.kind == "i", step.name
    with np.errstate(all="ignore"):
        if name in ANGLE_ERROR_SCALES:
            return abs(first) > 131_000
        if name.startswith("astype int"):
            return ~(abs(first) < (128 if name.endswith("8") else 8.9e18))
        if not is_integer:
            divides = name in ("floor_divide", "remainder", "operator floordiv", "operator mod")
            return (abs(first / last) > 1e23) & divides
    overflows = magnitude(step, operands) > 8.9e18 if name in MAY_OVERFLOW else np.zeros(ROWS, bool)
    return overflows | ((last < 0) & ("shift" in name))


def magnitude(step, operands):
    """The magnitude of the exact result of an integer step that may overflow."""
    floats = [each.astype(float) for each in operands]
    with np.errstate(all="ignore"):
        return abs(floats[0] * 2 ** floats[1].clip(max=99) if "shift" in step.name else CALLS[step.name][0](*floats))
