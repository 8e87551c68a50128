"""Numbers that describe a flock."""
