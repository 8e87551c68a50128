"""A thread's working memory, through which compiled formulas and searches communicate. See `layouts/cpu.py`."""

import threading
from typing import NamedTuple

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.table import TILE, Array


class ScratchSize(NamedTuple):
    list_count: int = 0  # room for so many searches in one formula
    capacity: int = 0  # of the largest table that is searched or sorted


NO_SCRATCH = ScratchSize()


class Scratch:
    def __init__(self, size: ScratchSize) -> None:
        self.size = size
        self.lists = np.zeros((size.list_count, layout.list_size(size.capacity)), np.int32)
        self._spare = np.zeros(size.capacity, np.int32)
        self._nearby = np.zeros(layout.nearby_size(size.capacity), np.int32)
        longs = np.zeros(layout.LISTS // layout.INT64 + size.list_count, np.int64)
        self.words = longs.view(np.int32)
        longs[layout.SPARE // layout.INT64] = self._spare.ctypes.data
        longs[layout.NEARBY // layout.INT64] = self._nearby.ctypes.data
        longs[layout.LIST_COUNT // layout.INT64] = size.list_count
        longs[layout.LISTS // layout.INT64 :] = [each.ctypes.data for each in self.lists]
        self.address: int = self.words.ctypes.data
        self.active = self.words[layout.ACTIVE :][:TILE]

    def probed_vector(self, lane: int) -> Array:
        """(3,)"""
        return self.words.view(np.float32)[layout.PROBE + lane :: TILE][:3].copy()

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


_thread_local = threading.local()


def thread_scratch(size: ScratchSize) -> Scratch:
    """The calling thread's, grown if need be."""
    scratch: Scratch = getattr(_thread_local, "scratch", None) or Scratch(size)
    if scratch.size.list_count < size.list_count or scratch.size.capacity < size.capacity:
        scratch = Scratch(ScratchSize(*map(max, scratch.size, size)))
    _thread_local.scratch = scratch
    return scratch
