"""The kernels of a step. Each is a formula for one bird, and only these may write a bird's own columns.

`batch.old` reads a column as the step found it, and `batch.new` as the earlier kernels left it.
"""
