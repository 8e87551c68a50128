"""Where the birds have just been."""

from collections import deque

import numpy as np

from flock3d.geometry.vectors import Indices, Rows
from flock3d.graphics.coloring import display_colors
from flock3d.graphics.lines import Lines, segments
from flock3d.sim.frame import Frame

POINTS = (16, 64)  # in a trail, at least and at most; a few birds get finer trails
POINTS_IN_ALL = 2000
MOST_TRAILS = 2000  # the eldest of each species get them
PLAIN_COLOR = (0.10, 0.20, 0.42)
OPACITY = 0.55


class Trails:
    def __init__(self) -> None:
        self._past: deque[tuple[float, Indices, Rows]] = deque()

    def observe(self, frame: Frame) -> None:
        lasts, past = frame.scene.look.trails, self._past
        if past and frame.time < past[-1][0]:
            past.clear()
        while past and frame.time - past[0][0] >= lasts:
            past.popleft()
        count = sum(len(birds) for birds, _ in frame.flocks)
        points = np.clip(POINTS_IN_ALL // max(count, 1), *POINTS)
        if lasts and count and (not past or frame.time - past[-1][0] >= lasts / points):
            past.append((frame.time, _of_trailed(frame, "ids"), _of_trailed(frame, "positions")))

    def lines(self, frame: Frame) -> list[Lines]:
        if not self._past:
            return []
        ids = _of_trailed(frame, "ids")
        points, known = [_of_trailed(frame, "positions")], [np.ones(len(ids), bool)]
        for _, old_ids, positions in reversed(self._past):
            places = np.searchsorted(old_ids, ids).clip(max=len(old_ids) - 1)
            points.append(positions[places])
            known.append(known[-1] & (old_ids[places] == ids))
        ends, starts = np.array(points[:-1]), np.array(points[1:])
        moves = (ends - starts).T
        drawn = np.array(known[1:]) & (frame.world.box.minimum_image(moves) == moves).all(axis=0).T
        ages = frame.time - np.array([time for time, *_ in reversed(self._past)])
        paint = np.empty((*drawn.shape, 4))
        paint[..., :3] = _of_trailed(frame, "colors")
        paint[..., 3] = OPACITY * (1 - ages[:, None] / max(frame.scene.look.trails, 1e-6))
        return [segments(starts[drawn], ends[drawn], paint[drawn], 1.3)]


def _of_trailed(frame: Frame, name: str) -> Rows:
    """One of the arrays of the birds that leave trails, or their "colors", in id order."""
    most, parts = MOST_TRAILS // len(frame.flocks), []
    for birds, species in frame.flocks:
        eldest = np.arange(min(len(birds), most))
        plain = np.broadcast_to(PLAIN_COLOR, (len(birds), 3))
        colors = display_colors(frame).get(species.name, plain)[:most] if name == "colors" else None
        parts.append(getattr(birds.some(eldest), name) if colors is None else colors)
    return np.concatenate(parts)[np.argsort(np.concatenate([birds.ids[:most] for birds, _ in frame.flocks]))]
