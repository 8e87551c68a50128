"""USD shots."""
