"""Writing tracks, 3D shots, pictures and films. `formats.py` and `films.py` hold the tables of formats."""
