"""Which flockmates each bird heeds."""

import math

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, dot
from flock3d.sim.flyers import State
from flock3d.sim.insight import Insight
from flock3d.sim.neighbors import find_nearest, sum_within_radii
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors.query import Neighborhood, Query, Sums
from flock3d.sim.neighbors.tree import NOBODY
from flock3d.sim.run_state import RunState

ADAPTS_AT = 2.0  # 1/s
SHORTEST_SIGHT = 0.01  # m


def sense_neighbors(run: RunState) -> Neighborhood:
    """Landing and sitting birds have left the flock: they neither heed nor are heeded."""
    birds, scene = run.birds, run.scene
    flocking = np.flatnonzero(birds.are(State.FLYING, State.TAKING_OFF))
    query = _query(run, flocking)
    found = sum_within_radii(query, scene.engine)
    nearest = None
    if scene.perception.neighbors == "nearest":
        _sum_over(nearest := find_nearest(query, scene.perception.nearest, scene.engine), query, found)
    if run.insight:
        _note_neighbors(run.insight, birds.ids[flocking], query, nearest)
    sums = np.zeros((table.SUM_ROWS, len(birds)), np.float32)
    sums[:, flocking] = found
    return Neighborhood.from_sums(sums, birds.velocities)


def adapt_sights(run: RunState, near: Neighborhood) -> None:
    """The count in a sphere goes as the cube of its radius, hence the cube root."""
    perception = run.scene.perception
    if perception.neighbors == "adaptive":
        change = ((perception.wanted + 1) / (near.count + 1)) ** (-math.expm1(-ADAPTS_AT * run.dt) / 3)
        run.birds.sights = np.maximum(_sights(run) * change, SHORTEST_SIGHT)


def _sights(run: RunState) -> Scalars:
    """A bird that has not yet adapted starts from the cohesion radius."""
    sights = np.where(run.birds.sights > 0, run.birds.sights, np.float32(run.scene.cohesion.radius))
    return np.minimum(sights, run.scene.perception.max_radius)


def _query(run: RunState, flocking: Indices) -> Query:
    birds, scene, perception = run.birds, run.scene, run.scene.perception
    if perception.neighbors == "adaptive":
        cohesion = alignment = _sights(run)[flocking]
    else:
        reaches = (scene.cohesion.reach, scene.alignment.reach) if perception.neighbors == "radius" else (0, 0)
        cohesion, alignment = (np.full(len(flocking), reach, np.float32) for reach in reaches)
    return Query(
        positions=birds.positions.take(flocking, axis=1),
        velocities=birds.velocities.take(flocking, axis=1),
        headings=birds.headings.take(flocking, axis=1),
        cohesion_radii=cohesion,
        alignment_radii=alignment,
        separation_radius=scene.separation.reach,
        blind_cosine=math.cos(math.radians(perception.blind_angle / 2)) if perception.blind_angle else 2.0,
        period=run.world.box.period,
        asking=np.ones(len(flocking), bool),
    )


def _sum_over(nearest: Indices, query: Query, sums: Sums) -> None:
    for others in nearest:
        heeded = others != NOBODY
        sums[table.OFFSETS] += query.shortest(query.positions.take(others, axis=1) - query.positions) * heeded
        sums[table.VELOCITIES] += query.velocities.take(others, axis=1) * heeded
        sums[table.COHESION_COUNT] += heeded
    sums[table.ALIGNMENT_COUNT] = sums[table.COHESION_COUNT]


def _note_neighbors(insight: Insight, ids: Indices, query: Query, nearest: Indices | None) -> None:
    """The engines return only sums, so one bird's neighbours are listed by putting the step's query to them all."""
    for bird in np.flatnonzero(ids == insight.id):
        offsets = query.shortest(query.positions - query.positions[:, bird, None])
        squared = np.where(ids == insight.id, np.float32(np.inf), dot(offsets, offsets))
        visible = query.sees(dot(offsets, query.headings[:, bird]), dot(offsets, offsets))
        radii = {"cohesion": query.cohesion_radii[bird], "alignment": query.alignment_radii[bird]}
        for rule, radius in (radii | {"separation": np.float32(query.separation_radius)}).items():
            heeded = (squared < radius**2) & (visible | (rule == "separation"))
            insight.heeded[rule] = (
                ids[np.setdiff1d(nearest[:, bird], NOBODY)] if nearest is not None and rule in radii else ids[heeded]
            )
            if radius:
                insight.radii[rule] = float(radius)
