"""A thread's working memory, through which compiled formulas and searches communicate. See `layouts/cpu.py`."""

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.table import TILE, Array


class Scratch:
    def __init__(self, list_count: int, capacity: int) -> None:
        """Room for so many searches in one formula, in tables of up to this capacity."""
        self.capacity = capacity
        self.lists = np.empty((list_count, layout.list_size(capacity)), np.int32)
        self._words = np.zeros(layout.LISTS + layout.INT64 * list_count, np.int32)
        self._words[layout.LISTS :].view(np.int64)[:] = [each.ctypes.data for each in self.lists]
        self.address = self._words.ctypes.data
        self.active = self._words[layout.ACTIVE :][:TILE]

    def clear_requests(self) -> None:
        """Forget the cached searches, whose answers are valid only while the tables stay the same."""
        self.lists[:, : layout.ENTRIES] = 0

    def probed_vector(self, lane: int) -> Array:
        """(3,)"""
        return self._words.view(np.float32)[layout.PROBE + lane :: TILE][:3].copy()

    def search_result(self, list_index: int, lane: int) -> tuple[float, Array]:
        """The radius of a lane's last search in a list, and the rows that it found."""
        words = self.lists[list_index]
        radius = float(words.view(np.float32)[layout.QUERY.radius + lane])
        is_nearest = layout.is_nearest_list(list_index)
        size = layout.NEAREST_ENTRY_SIZE if is_nearest else layout.RADIUS_ENTRY_SIZE
        entries = words[layout.ENTRIES :][: size * words[layout.COUNT]].reshape(-1, size)
        if is_nearest:
            rows = entries[:, lane]
            return radius, rows[rows >= 0]
        is_neighbor = entries[:, layout.ENTRY_LANES] >> lane & 1 == 1
        return radius, entries[is_neighbor, layout.ENTRY_ROW]
