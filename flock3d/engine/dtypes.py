"""The four scalar types that formulas compute with."""

from typing import Any

import numpy as np

FLOAT = np.float32
INT = np.int32
LONG = np.int64  # only for intermediate results, as is BOOL; a table stores FLOAT and INT
BOOL = np.bool_

DType = type[FLOAT] | type[INT] | type[LONG] | type[BOOL]

# Mixed operands are promoted to the dtype of the highest rank.
PROMOTION_RANK: dict[DType, int] = {BOOL: 0, INT: 1, LONG: 2, FLOAT: 3}
# LONG stops short of 2**63 to allow for the error of the float estimate that detects overflow. Floats have no bound.
MAX_MAGNITUDE: dict[DType, int] = {BOOL: 1, INT: 2**31 - 1, LONG: 9 * 10**18, FLOAT: 0}


def to_bits(scalar: Any) -> int:
    """The bit pattern of a numpy scalar, as a signed integer."""
    return int(scalar.view(INT) if scalar.dtype == FLOAT else scalar)
