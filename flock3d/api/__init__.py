"""The public API beyond the simulation: tracks, pictures and sweeps. Each part is imported on first use."""
