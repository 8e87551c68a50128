"""Timed trials in a lesson: running them, their table of results, and the worksheet."""
