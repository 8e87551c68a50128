"""Where the body's feathers lie, and the tufts that some of them become in the mesh."""

from typing import NamedTuple

import numpy as np

from flock3d.engine.vectors import smoothstep
from scripts.models.birds.anatomy import BELLY, BREAST, EYES, LORES, NECK, RUMP_END, STATIONS, Species
from scripts.models.birds.body import on_body, perched_loft
from scripts.models.birds.wings import folded_wing_cover
from scripts.models.model import Array, Part

# From one feather to the next at each station, in wingspans.
SPACINGS = (0.0026, 0.0032, 0.004, 0.0052, 0.0064, 0.0086, 0.0108, 0.013, 0.015, 0.015, 0.014)
LENGTH, WIDTH = 4.0, 1.2  # of a feather, in spacings
ROW_SPACING = 1.15  # the same
TUFT_OUTLINE = np.array([(-0.9, -0.45), (-0.9, 0.45), (-0.33, -0.36), (-0.33, 0.36), (0, 0)])  # in lengths and widths
TUFT_FACES = np.array([(0, 1, 2), (2, 1, 3), (2, 3, 4)])
WISPS = 220
RUFFLED_SHARE = 0.09  # of the feathers of the throat and the underparts


class ContourFeathers(NamedTuple):
    """Each is (F,). They are ordered from the tail, so that each overlaps those before it."""

    stations: Array  # of the tips
    angles: Array  # rad
    spacings: Array  # wingspans


def contour_feathers(bird: Species) -> ContourFeathers:
    """Staggered rows, with some jitter."""
    rng = np.random.default_rng(2)
    loft = perched_loft(bird)
    rows: list[list[Array]] = []
    station = RUMP_END - 0.01
    while station > 0:
        spacing = np.interp(station, STATIONS, SPACINGS)
        aft, around = np.linalg.norm(loft.tangents(np.full(2, station), np.radians([45, 135])), axis=2).mean(axis=1)
        count = max(round(2 * np.pi * around / spacing), 4)
        angles = (np.arange(count) + len(rows) / 2 + rng.normal(0, 0.22, count)) / count % 1 * 2 * np.pi - np.pi
        step = ROW_SPACING * spacing / aft
        rows.append([station + rng.normal(0, 0.3 * step, count), angles, spacing * rng.uniform(0.85, 1.2, count)])
        station -= step
    feathers = np.hstack(rows)
    return ContourFeathers(*feathers[:, np.argsort(-feathers[0])])


def tufts(bird: Species) -> Part:
    """Scapulars and flank feathers lie over the folded wing's edges, and ruffled ones break the outline."""
    rng = np.random.default_rng(3)
    stations, angles, spacings = contour_feathers(bird)
    wing_height, from_wing_edge = folded_wing_cover(stations, np.abs(angles))
    covers_wing = (from_wing_edge > 0) & (from_wing_edge < 0.019) & (stations < BELLY + 0.3)
    is_throat = (stations > LORES + 0.5) & (stations < BREAST) & (np.abs(angles) > 2.5)
    is_underpart = (stations > BREAST) & (np.abs(angles) > 2.2)
    is_nape = (stations > EYES) & (stations < NECK + 1) & (np.abs(angles) < 0.35)
    is_ruffled = (is_throat | is_underpart | is_nape) & (rng.random(len(stations)) < RUFFLED_SHARE)
    chosen = covers_wing | is_ruffled
    stations, angles, spacings = (each[chosen, None] for each in (stations, angles, spacings))

    aft, around = np.linalg.norm(perched_loft(bird).tangents(stations, angles), axis=-1)
    corner_stations = (stations + TUFT_OUTLINE[:, 0] * LENGTH * spacings / aft).clip(0, RUMP_END)
    corner_angles = (angles + TUFT_OUTLINE[:, 1] * WIDTH * spacings / around).clip(-np.pi, np.pi)
    ruffles = rng.uniform(0.15, 0.45, stations.shape) * np.minimum(spacings, 0.009)
    tip_lifts = np.where(covers_wing[chosen, None], wing_height[chosen, None] + 0.0008, ruffles)
    lifts = tip_lifts * smoothstep(-1.0, -0.25, TUFT_OUTLINE[:, 0])
    faces = len(TUFT_OUTLINE) * np.arange(len(stations))[:, None, None] + TUFT_FACES
    return on_body(bird, corner_stations.ravel(), corner_angles.ravel(), faces.reshape(-1, 3), lifts.ravel())


def wisps(bird: Species) -> Part:
    """Loose barbs that stand out from the nape and the underparts. Each is a sliver, seen from both sides."""
    rng = np.random.default_rng(4)
    is_dorsal = rng.random((WISPS, 1)) < 0.3
    stations = rng.uniform(LORES + 0.5, np.where(is_dorsal, BREAST, RUMP_END - 0.8))
    from_midline = np.abs(rng.normal(0, 0.45, (WISPS, 1)))
    angles = rng.choice((-1, 1), (WISPS, 1)) * np.where(is_dorsal, from_midline, np.pi - 0.06 - from_midline)
    spacings = np.interp(stations, STATIONS, SPACINGS)
    corner_stations = stations + (0, 0.13, 0.3) * rng.uniform(0.7, 1.5, (WISPS, 1))
    lifts = (-0.001, -0.001, 0.0) + (0, 0, 1) * spacings * rng.uniform(0.15, 0.55, (WISPS, 1))
    faces = np.arange(3 * WISPS).reshape(-1, 3)
    return on_body(bird, corner_stations.ravel(), angles.repeat(3), np.vstack([faces, faces[:, ::-1]]), lifts.ravel())
