"""What surrounds the flock: the sky and its light, the hill, and the panoramas that `scripts/stages/` bakes."""
