"""The table of analyses, which `Tracks.plot` and `flock3d analyze` look up by name."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from flock3d.analysis.plots import Destination
from flock3d.analysis.tracks import correlation, individuals, leaders, measures, neighbors
from flock3d.sim.frame import Units


class Analysis(NamedTuple):
    tabulate: Callable[..., pd.DataFrame]  # takes a `Dataset`, and options such as `species` by keyword
    plot: Callable[[Destination, pd.DataFrame, Units], None]  # draws that table as a PNG


ANALYSES = {
    "measures": Analysis(measures.tabulate, measures.plot),
    "neighbors": Analysis(neighbors.tabulate, neighbors.plot),
    "correlation": Analysis(correlation.tabulate, correlation.plot),
    "leaders": Analysis(leaders.tabulate, leaders.plot),
    "individuals": Analysis(individuals.tabulate, individuals.plot),
}
