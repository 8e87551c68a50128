"""Recorded tracks, played like a flock."""
