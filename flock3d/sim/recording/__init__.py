"""Recorded tracks in memory, as both the readers and the analyses see them."""
