"""Which flockmates each bird heeds."""

import numpy as np

from flock3d.geometry.vectors import column
from flock3d.sim.flyers import State
from flock3d.sim.neighbors import sum_within_radii
from flock3d.sim.neighbors.query import SUM_ROWS, Neighborhood, Query
from flock3d.sim.run_state import RunState


def sense_neighbors(run: RunState) -> Neighborhood:
    """Landing and sitting birds have left the flock: they neither heed nor are heeded."""
    birds, scene = run.birds, run.scene
    flocking = np.flatnonzero(birds.are(State.FLYING, State.TAKING_OFF))
    query = Query(
        positions=birds.positions.take(flocking, axis=1),
        velocities=birds.velocities.take(flocking, axis=1),
        headings=birds.headings.take(flocking, axis=1),
        cohesion_radii=np.full(len(flocking), scene.cohesion.reach, np.float32),
        alignment_radii=np.full(len(flocking), scene.alignment.reach, np.float32),
        separation_radius=scene.separation.reach,
        blind_cosine=2.0,
        period=column((0, 0, 0)),
    )
    sums = np.zeros((SUM_ROWS, len(birds)), np.float32)
    sums[:, flocking] = sum_within_radii(query, scene.engine)
    return Neighborhood.from_sums(sums, birds.velocities)
