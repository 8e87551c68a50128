"""Which flockmates each bird heeds."""

import math

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, dot
from flock3d.scene.settings import Scene
from flock3d.sim.flyers import State
from flock3d.sim.insight import Insight
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors import sum_nearest, sum_within_radii
from flock3d.sim.neighbors.query import NOBODY, Query, Sums
from flock3d.sim.run_state import RunState

ADAPTS_AT = 2.0  # 1/s
SHORTEST_SIGHT = 0.01  # m


def perceives_by(scene: Scene) -> str:
    """Zones are always radii."""
    return "radius" if scene.flock.is_zonal else scene.perception.neighbors


def sense_neighbors(run: RunState) -> Sums:
    """Landing and sitting birds have left the flock: they neither heed nor are heeded."""
    birds, scene = run.birds, run.scene
    in_flock = birds.are(State.FLYING, State.TAKING_OFF)
    flocking = None if in_flock.all() else np.flatnonzero(in_flock)
    query, nearest = _query(run, flocking), None
    if perceives_by(scene) == "nearest":
        sums, nearest = sum_nearest(query, scene.perception.nearest, scene.engine)
    else:
        sums = sum_within_radii(query, scene.engine)
    if run.insight:
        _note_neighbors(run.insight, birds.ids[in_flock], query, nearest)
    return sums if flocking is None else _with_gaps(sums, in_flock)


def adapt_sights(run: RunState, sums: Sums) -> None:
    """The count in a sphere goes as the cube of its radius, hence the cube root."""
    perception = run.scene.perception
    if perceives_by(run.scene) == "adaptive":
        change = ((perception.wanted + 1) / (sums[table.COHESION_COUNT] + 1)) ** (-math.expm1(-ADAPTS_AT * run.dt) / 3)
        run.birds.sights = np.maximum(_sights(run) * change, SHORTEST_SIGHT)


def _sights(run: RunState) -> Scalars:
    """A bird that has not yet adapted starts from the cohesion radius."""
    sights = np.where(run.birds.sights > 0, run.birds.sights, np.float32(run.scene.cohesion.radius))
    return np.minimum(sights, run.scene.perception.max_radius)


def _with_gaps(sums: Sums, in_flock: Mask) -> Sums:
    """A column for every bird, with zeros for those out of the flock."""
    if not sums.size:
        return np.zeros((table.SUM_ROWS, len(in_flock)), np.float32)
    spread: Sums = sums.take(in_flock.cumsum() - 1, axis=1, mode="clip")
    spread[:, np.flatnonzero(~in_flock)] = 0
    return spread


def _query(run: RunState, flocking: Indices | None) -> Query:
    birds, scene, perception = run.birds, run.scene, run.scene.perception

    def of_flock(values: Scalars) -> Scalars:
        return np.ascontiguousarray(values) if flocking is None else values.take(flocking, axis=-1, mode="clip")

    count = len(birds if flocking is None else flocking)
    if perceives_by(scene) == "adaptive":
        cohesion = alignment = of_flock(_sights(run))
    else:
        reaches = (scene.cohesion.reach, scene.alignment.reach) if perceives_by(scene) == "radius" else (0, 0)
        cohesion, alignment = (np.full(count, reach, np.float32) for reach in reaches)
    return Query(
        positions=of_flock(birds.positions),
        velocities=of_flock(birds.headings if scene.flock.is_zonal else birds.velocities),
        headings=of_flock(birds.headings),
        cohesion_radii=cohesion,
        alignment_radii=alignment,
        separation_radius=scene.separation.reach,
        blind_cosine=math.cos(math.radians(perception.blind_angle / 2)) if perception.blind_angle else 2.0,
        period=run.world.box.period,
        asking=np.ones(count, bool),
        zonal=scene.flock.is_zonal,
    )


def _note_neighbors(insight: Insight, ids: Indices, query: Query, nearest: Indices | None) -> None:
    """The engines return only sums, so one bird's neighbours are listed by putting the step's query to them all."""
    for bird in np.flatnonzero(ids == insight.id):
        offsets = query.shortest(query.positions - query.positions[:, bird, None])
        squared = dot(offsets, offsets)
        visible = query.sees(dot(offsets, query.headings[:, bird]), squared)
        squared[bird] = np.inf  # no bird is its own neighbour
        radii = {"cohesion": query.cohesion_radii[bird], "alignment": query.alignment_radii[bird]}
        for rule, radius in (radii | {"separation": np.float32(query.separation_radius)}).items():
            heeded = (squared < radius**2) & (visible | (rule == "separation"))
            if query.zonal and rule == "cohesion":
                heeded &= squared >= radii["alignment"] ** 2
            insight.heeded[rule] = (
                ids[np.setdiff1d(nearest[bird], NOBODY)] if nearest is not None and rule in radii else ids[heeded]
            )
            if radius:
                insight.radii[rule] = float(radius)
