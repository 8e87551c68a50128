"""The checks and trials of `flock3d doctor`."""
