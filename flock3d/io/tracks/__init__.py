"""Reading recorded tracks, and playing them as frames.

    discovery   which files a path stands for
    readers/    one module for each tracker's format, listed in `formats.py`; each gives a `RawTable`
    assembly/   from raw tables to one clean table, and then to `TrackArrays`
    loading     those three in order, with a cache
    playback/   a scene for the tracks, and their frames
    opening     a scene for whatever a user opens
    from_*      the bodies of `load_tracks` and `Simulation.record`

`containers/` and `parsing/` serve the readers. pandas is slow to import, so `formats`, `discovery`, `loading`,
`opening` and `playback` import it only once a file is read.
"""
