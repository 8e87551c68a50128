"""From the raw tables of one or more files to `TrackArrays`. `pipeline.py` has the stages in order."""
