"""The numba engine: each formula is traced and compiled by LLVM, and a numba kernel takes each tile through them all.

Formulas are compiled separately, so switching one off or on never recompiles another.
"""

from flock3d.engine.backends.llvm.program import Program, resident
from flock3d.engine.kernels.sort import spatial_order

__all__ = ["Program", "resident", "spatial_order"]
