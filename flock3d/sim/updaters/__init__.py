"""The stages of a step that involve several birds at once. They run in numpy, after the kernels."""
