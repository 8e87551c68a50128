"""The simulation. It loads no graphics library."""
