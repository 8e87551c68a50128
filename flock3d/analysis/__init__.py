"""Numbers that describe a flock, their plots, and sweeps."""
