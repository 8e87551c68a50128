"""Parameter sweeps: the plan, the pools that run it, and the table, record and plots of its results."""
