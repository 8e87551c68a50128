"""Fading lines along the birds' recent paths."""

from collections import deque
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Indices, Rows
from flock3d.graphics.color_scales import display_colors
from flock3d.graphics.lines import Lines, segments
from flock3d.sim.frame import Frame

MAX_TRAILS = 2000  # shared evenly between the species, whose lowest ids get them
POINT_BUDGET = 2000  # for all trails together, so a small flock gets smoother ones
MIN_POINTS = 16  # in one trail
MAX_POINTS = 64
DEFAULT_COLOR = (0.10, 0.20, 0.42)
OPACITY = 0.55


class _Sample(NamedTuple):
    """The birds that leave trails, in id order."""

    time: float
    ids: Indices  # (N,)
    positions: Rows  # (N, 3) m


class Trails:
    def __init__(self) -> None:
        self._history: deque[_Sample] = deque()

    def observe(self, frame: Frame) -> None:
        """Drop the samples that have expired, and take a new one if it is due."""
        duration = frame.scene.look.trails
        history = self._history
        if history and frame.time < history[-1].time:
            history.clear()
        while history and frame.time - history[0].time >= duration:
            history.popleft()
        count = sum(len(birds) for birds, _ in frame.flocks)
        if not (duration and count):
            return
        points = np.clip(POINT_BUDGET // count, MIN_POINTS, MAX_POINTS)
        if not history or frame.time - history[-1].time >= duration / points:
            history.append(_sample(frame))

    def lines(self, frame: Frame) -> list[Lines]:
        if not self._history:
            return []
        # From now backward. A trail ends at the first sample that lacks its bird.
        now = _sample(frame)
        points = [now.positions]
        is_present = [np.ones(len(now.ids), bool)]
        for sample in reversed(self._history):
            rows = np.searchsorted(sample.ids, now.ids).clip(max=len(sample.ids) - 1)
            points.append(sample.positions[rows])
            is_present.append(is_present[-1] & (sample.ids[rows] == now.ids))
        ends = np.array(points[:-1])
        starts = np.array(points[1:])
        moves = (ends - starts).T
        stays_inside = (frame.world.box.minimum_image(moves) == moves).all(axis=0).T  # and does not wrap around
        is_drawn = np.array(is_present[1:]) & stays_inside & frame.shows(now.ids)

        ages = frame.time - np.array([sample.time for sample in reversed(self._history)])
        colors = np.empty((*is_drawn.shape, 4))
        colors[..., :3] = _trail_colors(frame)
        colors[..., 3] = OPACITY * (1 - ages[:, None] / max(frame.scene.look.trails, 1e-6))
        return [segments(starts[is_drawn], ends[is_drawn], colors[is_drawn], 1.3)]


def _sample(frame: Frame) -> _Sample:
    limit = _trails_per_species(frame)
    trailed = [birds.subset(np.arange(min(len(birds), limit))) for birds, _ in frame.flocks]
    ids = np.concatenate([birds.ids for birds in trailed])
    positions = np.concatenate([birds.positions for birds in trailed])
    order = np.argsort(ids)
    return _Sample(frame.time, ids[order], positions[order])


def _trail_colors(frame: Frame) -> Rows:
    """Display RGB, (N, 3), in the order of `_sample`."""
    limit = _trails_per_species(frame)
    colors = []
    for birds, species in frame.flocks:
        default = np.broadcast_to(DEFAULT_COLOR, (len(birds), 3))
        colors.append(display_colors(frame).get(species.name, default)[:limit])
    ids = np.concatenate([birds.ids[:limit] for birds, _ in frame.flocks])
    return np.concatenate(colors)[np.argsort(ids)]


def _trails_per_species(frame: Frame) -> int:
    return MAX_TRAILS // len(frame.flocks)
