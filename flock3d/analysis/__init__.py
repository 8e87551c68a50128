"""Statistics of a flock: measures, analyses of tracks, parameter sweeps, and their plots."""
