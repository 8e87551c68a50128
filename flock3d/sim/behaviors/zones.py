"""Couzin's zones: the three radii as nested shells, which give a direction to turn to and not a force."""

import math

import numpy as np

from flock3d.geometry.vectors import Vectors, across, dot, length, unit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flight import SHARPEST_TURN
from flock3d.sim.neighbors import query as table

NOISE = 0.05  # radians, in a step of 0.1 s


def obey_zones(now: Situation) -> Vectors | None:
    """Turn away from any bird that is too close. Failing that, align with the next shell and join the outermost."""
    scene, sums, headings = now.scene, now.near.sums, now.flyers.headings
    if not scene.flock.is_zonal:
        return None
    aligned = scene.alignment.strength * (sums[table.ALIGNMENT_COUNT] > 0) * unit(sums[table.VELOCITIES] + headings)
    social = unit(aligned + scene.cohesion.strength * unit(sums[table.OFFSETS]), headings)
    repulsion = now.near.repulsion + (now.near.twins > 0) * now.dodges if now.near.twins.any() else now.near.repulsion
    wanted = unit(repulsion, social)
    wanted = wanted + scene.flock.noise * NOISE * math.sqrt(now.dt / 0.1) * across(now.flyers.whims, wanted)
    aside = now.world.box.in_plane(across(wanted, headings))
    angle = np.arctan2(length(aside), dot(wanted, headings))
    angle = angle.clip(max=min(now.limits.max_turn_rate * now.dt, SHARPEST_TURN))
    request: Vectors = now.way_of(aside) * (np.tan(angle) * now.speeds / now.dt)
    return request
