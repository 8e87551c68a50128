"""Scripted changes to a scene: their schedule, easing and validation, and lessons."""
