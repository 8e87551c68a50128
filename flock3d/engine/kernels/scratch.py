"""A thread's working memory, through which compiled formulas and searches talk. Places are counted in words."""

import numpy as np

from flock3d.engine.batch import MOST_NEAREST
from flock3d.engine.table import TILE

WORD = 4  # bytes

# The scratch holds a formula's note, the lanes that it ran for, and then each list's address.
NOTE, ACTIVE, LISTS = 0, 3 * TILE, 4 * TILE

# A list begins with a request: a tile of each of `Search.as_values`, then two 64-bit numbers.
X, Y, Z, RADIUS, HEADING_X, HEADING_Y, HEADING_Z, BLIND_COSINE, GROUPS, STATES, NEAREST = range(11)
TREE, OWN_TILE = 11 * TILE, 11 * TILE + 2
REQUEST = 12 * TILE  # its length
# The request that was last served follows, and how many entries it got. After the entries the search has room to work.
# An entry of a search by radius is a row, and a bit for each lane whose neighbour it is. One of a search for the
# nearest is a row for each lane, or -1. Those have the odd lists.
COUNT = 2 * REQUEST
ENTRIES = COUNT + TILE


class Scratch:
    def __init__(self, lists: int, rows: int) -> None:
        """For so many searches at once, in tables of up to so many rows."""
        self.lists = np.empty((lists, ENTRIES + 4 * max(rows, 2 * TILE * MOST_NEAREST)), np.int32)
        self.rows, self.words = rows, np.zeros(LISTS + 2 * lists, np.int32)
        self.words[LISTS:].view(np.int64)[:] = [each.ctypes.data for each in self.lists]
        self.address = self.words.ctypes.data

    def forget(self) -> None:
        """A request is only the same as the last while the tables are."""
        self.lists[:, :ENTRIES] = 0

    def found(self, number: int, lane: int) -> tuple[float, np.ndarray]:
        """The radius that a lane last asked a list for, and the rows that it got."""
        words = self.lists[number]
        radius = float(words.view(np.float32)[RADIUS * TILE + lane])
        if number % 2:
            rows = words[ENTRIES + lane : ENTRIES + TILE * words[COUNT] : TILE]
            return radius, rows[rows >= 0]
        rows, lanes = words[ENTRIES : ENTRIES + 2 * words[COUNT]].reshape(-1, 2).T
        return radius, rows[lanes >> lane & 1 == 1]
