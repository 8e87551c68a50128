"""Stepping a simulation against the real clock, in a worker thread."""
