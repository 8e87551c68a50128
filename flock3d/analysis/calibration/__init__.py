"""Tuning a scene by simulation until it looks like recorded tracks. `procedure.py` has the steps."""
