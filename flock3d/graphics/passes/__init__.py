"""The render passes, one to a file. `renderer.py` runs them in order."""
