"""The measures of a flock: one number for each time, such as its polarization.

To add one, copy `speed.py`. Then import it in `table.py`, and add a line at the end of `Metrics`, whose order is that
of the columns in users' files:

    climb_rate: float = _field(climb.climb_rate)

In a wrapped world a flock may straddle a boundary, so use `snapshots.offsets`, from its centre, and not raw positions.

`flock3d.measure`, `Tracks.measures`, the metrics CSV, sweeps and all the plots follow from that class.

For the window to show a plot alone, also list it under `plotted` in `scene/settings/view.py`, which cannot import this.
"""
