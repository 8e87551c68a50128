"""The simulation: its state, its step, and the frames that it gives. Start at `step.py`."""
