"""What each animal does at each moment. This one code observes recorded and simulated animals alike.

It reads only positions, a fixed lag apart. A tracker's velocities, a simulation's own and the frame rate play no part.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.analysis.measures.order import angular_momentum, polarization
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.body_axes import to_body_axes
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.scene.settings.view import Measures

# Of the mean step. An animal that moves less is standing, and the direction of its step is mostly the tracker's jitter.
MIN_STEP_FRACTION = 0.2


@dataclass(frozen=True, eq=False)
class Observations:
    """R rows, one for each animal at each moment. Arrays are (R,) or (R, 3), with NaN for what is undefined."""

    count: Scalars  # of the animals at that moment
    position: Rows  # m
    offset: Rows  # m from the centroid
    heading: Rows  # unit
    speed: Scalars  # m/s
    turn_rate: Scalars  # °/s
    acceleration: Scalars  # m/s²
    spacing: Scalars  # m to the nearest neighbour
    neighbor: Rows  # m that it lies ahead, to the left and above
    neighbor_alignment: Scalars  # the cosine of the angle between their headings
    polarization: Scalars  # of the group at that moment
    angular_momentum: Scalars

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)))


def observe(before: Snapshots, now: Snapshots, after: Snapshots, lag: float) -> Observations:
    """The snapshots are of the same moments, `lag` seconds apart. Only an animal in all three has a motion."""
    box = now.box
    arriving = box.minimum_image((now.positions - _positions_in(before, now)).T).T  # (R, 3) m
    leaving = box.minimum_image((_positions_in(after, now) - now.positions).T).T
    steps = np.linalg.norm([arriving, leaving], axis=2)  # (2, R) m
    is_moving = steps.min(axis=0) > MIN_STEP_FRACTION * mean(steps)
    sines = np.linalg.norm(np.cross(arriving, leaving), axis=1)
    turns = np.degrees(np.arctan2(sines, (arriving * leaving).sum(axis=1)))
    now = replace(now, velocities=np.where(is_moving[:, None], arriving + leaving, np.nan) / (2 * lag))

    distances = now.proximity.distances(1)[:, 0]
    has_neighbor = np.isfinite(distances)
    nearest = np.where(has_neighbor, now.proximity.nearest_indices(), 0)
    to_nearest = box.minimum_image((now.positions[nearest] - now.positions).T).T
    in_body_axes = np.column_stack(list(to_body_axes(to_nearest, now.headings, now.verticals).values()))
    inputs = MeasureInputs(now, Measures())
    return Observations(
        count=now.counts[now.time_indices].astype(float),
        position=now.positions,
        offset=np.where(has_neighbor[:, None], now.offsets, np.nan),
        heading=now.headings,
        speed=steps.mean(axis=0) / lag,
        turn_rate=np.where(is_moving, turns / lag, np.nan),
        acceleration=np.linalg.norm(leaving - arriving, axis=1) / lag**2,
        spacing=np.where(has_neighbor, distances, np.nan),
        neighbor=np.where(has_neighbor[:, None], in_body_axes, np.nan),
        neighbor_alignment=np.where(has_neighbor, (now.headings * now.headings[nearest]).sum(axis=1), np.nan),
        polarization=polarization.compute(inputs)[now.time_indices],
        angular_momentum=angular_momentum.compute(inputs)[now.time_indices],
    )


def joined(parts: Iterable[Snapshots]) -> Snapshots:
    """Successive snapshots as one, in the box of the last."""
    parts = list(parts)
    first_indices = np.cumsum([0, *(len(part.times) for part in parts[:-1])])
    return replace(
        parts[-1],
        times=np.concatenate([part.times for part in parts]),
        time_indices=np.concatenate(
            [part.time_indices + first for part, first in zip(parts, first_indices, strict=True)]
        ),
        animals=np.concatenate([part.animals for part in parts]),
        positions=np.concatenate([part.positions for part in parts]),
        velocities=np.concatenate([part.velocities for part in parts]),
    )


def defined(values: Scalars) -> Scalars:
    finite: Scalars = values[np.isfinite(values)]
    return finite


def mean(values: Scalars) -> float:
    """Of the defined values; NaN if there are none."""
    values = defined(values)
    return float(values.mean()) if len(values) else np.nan


def quantile(values: Scalars, fraction: float) -> float:
    """Of the defined values; NaN if there are none."""
    values = defined(values)
    return float(np.quantile(values, fraction)) if len(values) else np.nan


def _positions_in(other: Snapshots, now: Snapshots) -> Rows:
    """(R, 3) m: where the animal of each of `now`'s rows is at the matching moment of `other`; NaN if it is absent."""
    keys, other_keys = (each.animals.astype(np.int64) * len(now.times) + each.time_indices for each in (now, other))
    _, rows, other_rows = np.intersect1d(keys, other_keys, assume_unique=True, return_indices=True)
    positions = np.full(now.positions.shape, np.nan)
    positions[rows] = other.positions[other_rows]
    return positions
