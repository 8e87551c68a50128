"""The network of leaders and followers."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from flock3d.analysis.leadership import find_delays
from flock3d.analysis.plots import COLORS, subplots
from flock3d.analysis.tracks.dataset import Dataset, animal_ids
from flock3d.analysis.tracks.labels import MAX_LABELED_ANIMALS, short_label
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DRAWN_LINKS = 300
GOLDEN_STEP = 0.618  # of the width; it spreads animals of a similar lead evenly


def tabulate(dataset: Dataset, *, species: str | None = None) -> pd.DataFrame:
    """A row for each pair in which the follower adopts the leader's heading after a delay."""
    links = find_delays(dataset.chunks(species), dataset.arrays)
    ids = animal_ids(dataset.arrays)
    return pd.DataFrame(
        {
            "leader": ids[links.leaders],
            "follower": ids[links.followers],
            "delay": links.delays,
            "correlation": links.correlations,
        }
    )


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    """A graph with an arrow from each leader to its follower. An animal's height is its mean lead."""
    from matplotlib.patches import FancyArrowPatch

    nodes = {name: ((rank * GOLDEN_STEP) % 1, lead) for rank, (name, lead) in enumerate(_sorted_leads(table).items())}
    is_labeled = len(nodes) <= MAX_LABELED_ANIMALS
    node_radius = 9 if is_labeled else 0  # points
    with subplots(1, size=(6, 5)) as (figure, (axes,)):
        for link in table.nlargest(MAX_DRAWN_LINKS, "correlation").itertuples():
            arrow = FancyArrowPatch(
                nodes[link.leader],
                nodes[link.follower],
                shrinkA=node_radius,
                shrinkB=node_radius,
                arrowstyle="-|>",
                mutation_scale=9,
                color="0.45",
                alpha=0.5,
                linewidth=0.7,
            )
            axes.add_patch(arrow)
        xs, ys = np.reshape(list(nodes.values()), (-1, 2)).T
        axes.scatter(xs, ys, s=260 if is_labeled else 12, c=COLORS[5], zorder=3)
        if is_labeled:
            for name, point in nodes.items():
                axes.annotate(short_label(name), point, ha="center", va="center", fontsize=8)
        axes.set(xticks=[], xlim=(-0.12, 1.1), ylabel=f"lead, {units.time}", title=_title(len(table)))
        axes.spines["bottom"].set_visible(False)
    return figure


def _sorted_leads(table: pd.DataFrame) -> pd.Series:
    """Each animal's mean delay over its links, in which following counts as negative."""
    leading = table.groupby("leader")["delay"].agg(["sum", "count"])
    following = table.groupby("follower")["delay"].agg(["sum", "count"])
    following["sum"] *= -1
    totals = leading.add(following, fill_value=0)
    return (totals["sum"] / totals["count"]).sort_values()


def _title(link_count: int) -> str:
    if link_count > MAX_DRAWN_LINKS:
        return f"The {MAX_DRAWN_LINKS} strongest of {link_count:,} links"
    return "" if link_count else "No link beats chance."
