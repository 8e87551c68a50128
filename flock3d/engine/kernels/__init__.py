"""The numba engine's hand-written kernels: the tree, the sort and the searches, and the tools they are built with."""
