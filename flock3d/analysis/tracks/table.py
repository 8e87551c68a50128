"""The table of analyses, which `Tracks.plot` and `flock3d analyze` look up by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from flock3d.analysis.tracks import correlation, individuals, leaders, measures, msd, neighbors, pair_correlation
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Analysis(NamedTuple):
    tabulate: Callable[..., pd.DataFrame]  # takes a `Dataset`, and options such as `species` by keyword
    plot: Callable[[pd.DataFrame, Units], "Figure"]  # of that table


ANALYSES = {
    "measures": Analysis(measures.tabulate, measures.plot),
    "neighbors": Analysis(neighbors.tabulate, neighbors.plot),
    "correlation": Analysis(correlation.tabulate, correlation.plot),
    "leaders": Analysis(leaders.tabulate, leaders.plot),
    "individuals": Analysis(individuals.tabulate, individuals.plot),
    "msd": Analysis(msd.tabulate, msd.plot),
    "pair_correlation": Analysis(pair_correlation.tabulate, pair_correlation.plot),
}
