"""Where the birds have just been."""

from collections import deque

import numpy as np

from flock3d.geometry.vectors import Indices, Rows
from flock3d.render.coloring import display_colors
from flock3d.render.lines import Lines, segments
from flock3d.sim.frame import Frame

POINTS = 16  # in a trail
MOST_TRAILS = 2000  # the oldest birds get them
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
        if lasts and (not past or frame.time - past[-1][0] >= lasts / POINTS):
            past.append((frame.time, frame.birds.ids[:MOST_TRAILS].copy(), frame.birds.positions[:MOST_TRAILS].copy()))

    def lines(self, frame: Frame) -> list[Lines]:
        if not self._past:
            return []
        ids, ends, lines = frame.birds.ids[:MOST_TRAILS], frame.birds.positions[:MOST_TRAILS], []
        colors = display_colors(frame)
        colors = np.tile(PLAIN_COLOR, (len(ids), 1)) if colors is None else colors[:MOST_TRAILS]
        for time, old_ids, starts in reversed(self._past):
            # Birds come and go at the end of the list, so those that were there then come first.
            kept = np.count_nonzero(np.isin(ids[: len(ends)], old_ids))
            starts, ends = starts[:kept], ends[:kept]
            moves = (ends - starts).T
            no_seam = (frame.world.box.shortest(moves) == moves).all(axis=0)
            opacity = OPACITY * (1 - (frame.time - time) / max(frame.scene.look.trails, 1e-6))
            lines.append(segments(starts, ends, np.column_stack([colors[:kept], opacity * no_seam]), 1.3))
            ends = starts
        return lines
