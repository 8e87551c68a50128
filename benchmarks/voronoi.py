"""The cost of Voronoi neighbours, beside the nearest seven and a bare triangulation."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from scipy.spatial import Delaunay

from benchmarks import flocks
from benchmarks.markdown import table_header, table_row
from benchmarks.timing import time_interleaved
from flock3d import behavior

RULES_OFF = {f"{rule}.enabled": False for rule in ("cohesion", "alignment", "separation")}


def match_velocity(bird: Any, voronoi: bool = True) -> Any:
    near = bird.neighbors(voronoi=True) if voronoi else bird.neighbors(nearest=7)
    return near.mean(near.velocity - bird.velocity)


def against_qhull(counts: list[int]) -> Iterator[str]:
    behavior(match_velocity)
    yield table_header("birds", "world", "step", "with the nearest 7", "scipy's Delaunay, unwrapped")
    for count, is_flat, boundary in itertools.product(counts, (True, False), ("open", "wrap")):
        world = RULES_OFF | {"world.flat": is_flat, "world.boundary": boundary}
        voronoi, nearest = (
            flocks.boids(count, changes=world | {"behaviors.match_velocity.voronoi": each}) for each in (True, False)
        )
        points = voronoi.frame.birds.positions[:, :: 2 if is_flat else 1]
        times = time_interleaved({"step": voronoi.step, "nearest": nearest.step, "scipy": partial(Delaunay, points)})
        yield table_row(count, f"{'flat' if is_flat else '3D'}, {boundary}", *times.values())
