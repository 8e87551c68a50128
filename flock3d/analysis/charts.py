"""A plot for each analysis of tracks. Each takes that analysis's table."""

from typing import Any

import numpy as np
from matplotlib.patches import FancyArrowPatch

from flock3d.analysis.plots import COLORS, Destination, figure
from flock3d.sim.frame import Units

MOST_NAMED = 30  # animals
MOST_LINKS = 300
SHORTEST_NAME = 14  # characters that are kept


def plot_neighbors(destination: Destination, table: Any, units: Units) -> None:
    """The animal is in the middle, and heads up the page, or to the right in the view from its side."""
    reach = 1.1 * float(table["distance"].quantile(0.9)) if table["distance"].any() else 1.0
    views = [("right", -table["left"], "ahead", table["ahead"], "^")]
    views += [("ahead", table["ahead"], "above", table["above"], ">")] * bool(table["above"].abs().max() > 1e-6 * reach)
    bins = int(np.clip(len(table) ** 0.5 / 3, 9, 41)) | 1
    with figure(destination, len(views), size=(4.6, 3.7)) as all_axes:
        for axes, (across, xs, up, ys, marker) in zip(all_axes, views, strict=True):
            known = xs.notna() & ys.notna()
            *_, image = axes.hist2d(xs[known], ys[known], bins=bins, range=[[-reach, reach]] * 2, cmap="viridis")
            axes.figure.colorbar(image, label="samples with the nearest neighbour there")
            axes.plot(0, 0, marker, color="white", markeredgecolor="black", markersize=9)
            axes.set(xlabel=f"{across}, {units.length}", ylabel=f"{up}, {units.length}", aspect="equal")


def plot_correlation(destination: Destination, table: Any, units: Units) -> None:
    with figure(destination, 1, size=(5.5, 3.4)) as (axes,):
        axes.axhline(0, color="0.7", linewidth=1)
        axes.plot(table["distance"], table["correlation"], ".-")
        axes.set(xlabel=f"distance, {units.length}", ylabel="correlation of swerves", xlim=(0, None))


def plot_leaders(destination: Destination, table: Any, units: Units) -> None:
    """Arrows run from leader to follower, and an animal stands as high as its lead."""
    ahead = table.groupby("leader")["delay"].agg(["sum", "count"])
    behind = table.groupby("follower")["delay"].agg(["sum", "count"]) * np.array([-1, 1])
    totals = ahead.add(behind, fill_value=0)
    leads = (totals["sum"] / totals["count"]).sort_values()
    spots = {name: ((rank * 0.618) % 1, lead) for rank, (name, lead) in enumerate(leads.items())}
    few = len(spots) <= MOST_NAMED
    with figure(destination, 1, size=(6, 5)) as (axes,):
        for link in table.nlargest(MOST_LINKS, "correlation").itertuples():
            style: dict[str, Any] = {
                "arrowstyle": "-|>",
                "mutation_scale": 9,
                "color": "0.45",
                "alpha": 0.5,
                "linewidth": 0.7,
            }
            axes.add_patch(
                FancyArrowPatch(spots[link.leader], spots[link.follower], shrinkA=9 * few, shrinkB=9 * few, **style)
            )
        xs, ys = np.reshape(list(spots.values()), (-1, 2)).T
        axes.scatter(xs, ys, s=260 if few else 12, c=COLORS[5], zorder=3)
        for name, spot in spots.items() if few else ():
            axes.annotate(_short(name), spot, ha="center", va="center", fontsize=8)
        axes.set(xticks=[], xlim=(-0.12, 1.1), ylabel=f"lead, {units.time}", title=_links_shown(len(table)))
        axes.spines["bottom"].set_visible(False)


def _links_shown(links: int) -> str:
    if links > MOST_LINKS:
        return f"The {MOST_LINKS} strongest of {links:,} links"
    return "" if links else "No link beats chance."


def plot_individuals(destination: Destination, table: Any, units: Units) -> None:
    few = len(table) <= MOST_NAMED
    with figure(destination, 2, size=(4.4, 3.8)) as (speeds, places):
        if few:
            speeds.barh(range(len(table)), table["speed"], tick_label=list(map(_short, table.index)))
            speeds.invert_yaxis()
        else:
            speeds.hist(table["speed"].dropna(), 25)
        speeds.set(xlabel=f"mean speed, {units.speed}", ylabel="" if few else "animals")
        places.plot(0, 0, "+", color="0.5")
        places.plot(-table["left"], table["ahead"], "o", markersize=5 if few else 2)
        for name, row in table.dropna(subset=["left"]).iterrows() if few else ():
            places.annotate(_short(name), (-row["left"], row["ahead"]), (4, 3), textcoords="offset points", fontsize=8)
        places.set(xlabel=f"right of the centre, {units.length}", ylabel=f"ahead of it, {units.length}")
        places.set_aspect("equal", "datalim")


def _short(name: object) -> str:
    return str(name) if len(str(name)) <= SHORTEST_NAME else f"{str(name)[: SHORTEST_NAME - 1]}…"
