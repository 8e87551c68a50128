"""The public names that join `sim` to analysis, graphics and files, which cannot import one another.

Those three are imported inside the functions, so that `import flock3d` loads no pandas, matplotlib or OpenGL.
"""
