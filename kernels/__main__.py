"""`python -m kernels` rebuilds the IR of each module whose source has changed; `--all` rebuilds every one."""

import os
import sys

# numba reads these on import. It must neither optimise for this processor nor vectorise.
os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_LOOP_VECTORIZE="0")

from kernels.build.building import build

build(everything="--all" in sys.argv[1:])
