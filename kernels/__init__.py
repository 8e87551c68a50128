"""The hand-written kernels of the default engine, as numba source. The installed product never imports this package.

`python -m kernels` turns each module that has entry points into portable LLVM IR, in
`flock3d/engine/backends/llvm/prebuilt/`. That is committed, and a test fails while it is older than this source.

No kernel allocates memory or calls a library, and none uses fast math, so every processor gives the same bits.
"""
