"""Parameter sweeps: planning, running, and the table of results."""
