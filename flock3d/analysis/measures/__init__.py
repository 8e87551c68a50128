"""The measures of a flock: one number for each time, such as its polarization.

To add one, write a module here:

    @define("mean height", "The mean height of the birds.", unit="m")
    def mean_height(inputs: MeasureInputs) -> Scalars:
        return inputs.snapshots.means(inputs.snapshots.positions[:, 1])

Then import it in `table.py`, and give it a line in `Metrics`:

    mean_height: float = _field(height.mean_height)

`flock3d.measure`, `Tracks.measures`, the metrics CSV, sweeps and all the plots follow from that class.

For the window to show a plot alone, the setting `measures.plotted` must list its name too: `scene` cannot import this.
"""
