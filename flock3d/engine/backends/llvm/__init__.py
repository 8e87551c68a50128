"""The default engine, named "numba" after the language of its kernels. It needs only llvmlite.

Each formula is traced and compiled separately, so switching one off or on never recompiles another. The hand-written
kernels in `kernels/`, at the top of the repository, come as IR in `prebuilt/`. Both run as stages of a `Schedule`.
"""

from flock3d.engine.backends.llvm.program import Program, resident
from flock3d.engine.backends.llvm.sorting import spatial_order

__all__ = ["Program", "resident", "spatial_order"]
