"""Poison marks the rows in which a result cannot be numpy's, as when an integer overflows.

Like NaN, it spreads to whatever is computed from it, and does no harm in the arm of `np.where` that is not taken.
"""

from functools import reduce

from flock3d.engine.dtypes import BOOL
from flock3d.engine.ir import Node, Op
from flock3d.engine.values.observing import notify
from flock3d.engine.values.scalar import Mask, Scalar, Value, constant, execute


def poison_where(value: Scalar, condition: Mask | None, reason: str = "") -> Scalar:
    """The same value, poisoned in the rows where a condition holds. The reason becomes the error message."""
    if condition is None or _is_known_false(condition):
        return value
    poison = merge_poison(value.poison, condition.poison, condition.replace(poison=None))
    return notify(value.replace(poison=poison), (value, condition), reason)


def merge_poison(*masks: Mask | None) -> Mask:
    """The union of poison masks; None if all are None."""
    distinct = {id(mask): mask for mask in masks if mask is not None}
    return reduce(lambda a, b: execute(Op.OR, BOOL, a, b), distinct.values()) if distinct else None


def propagate_poison(op: Op, *operands: Value) -> Mask | None:
    """The poison of an operation's result. An operand that cannot affect the result contributes none."""
    clean = constant(False, BOOL)
    masks = [clean if operand.poison is None else operand.poison for operand in operands]
    if op is Op.SELECT and masks[1] is not masks[2]:
        return merge_poison(operands[0].poison, execute(Op.SELECT, BOOL, operands[0], *masks[1:]))
    poison = merge_poison(*(operand.poison for operand in operands))
    if op not in (Op.AND, Op.OR) or operands[0].dtype is not BOOL:
        return poison
    # A clean False decides an AND, and a clean True an OR, whatever the other operand is.
    for operand, mask in zip(operands, masks, strict=True):
        is_neutral = operand if op is Op.AND else execute(Op.XOR, BOOL, operand, constant(True, BOOL))
        poison = execute(Op.AND, BOOL, poison, execute(Op.OR, BOOL, is_neutral, mask))
    return poison


def _is_known_false(condition: Value) -> bool:
    return not isinstance(condition.raw, Node) and condition.poison is None and not condition.raw.any()
