"""Applying one IR operation to values."""

from flock3d.engine.dtypes import FLOAT, DType
from flock3d.engine.ir import Op
from flock3d.engine.values.poison import propagate_poison
from flock3d.engine.values.scalar import Value, execute


def apply(op: Op, dtype: DType, *operands: Value) -> Value:
    """Evaluate or record an operation whose result has this dtype, and propagate the operands' attributes."""
    result = execute(op, dtype, *operands)
    is_constant = is_uniform = True
    has_infinity = has_poison = False
    for operand in operands:  # in one pass, since the numpy engine spends most of its time here
        is_constant &= operand.is_constant
        is_uniform &= operand.is_uniform
        has_infinity |= operand.has_explicit_infinity
        has_poison |= operand.poison is not None
    result.is_constant = is_constant
    result.is_uniform = is_uniform
    result.has_explicit_infinity = has_infinity and dtype is FLOAT
    if dtype is not FLOAT and op is Op.SELECT:  # only integers have bounds
        result.bound = max(operands[1].bound, operands[2].bound)
    if has_poison:
        result.poison = propagate_poison(op, *operands)
    return result
