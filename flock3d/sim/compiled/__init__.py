"""The step of `../step.py` for the default engine, as one schedule of native stages that repeats without Python.

The plan is the same. Each of its updaters, and each part of `Now`, has a kernel in `kernels/` at the top of the
repository. The numpy originals are their reference, and serve the other engines.
"""
