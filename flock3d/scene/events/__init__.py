"""Scripted changes to a scene: their schedule, their easing, and lessons."""
