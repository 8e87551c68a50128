"""Directing a flock: goals, curves, formations and leaders."""
