"""The buffers of the numba engine. Offsets and sizes are in 32-bit words, except in the tree's header."""

import numpy as np

from flock3d.engine.layouts.struct import Struct
from flock3d.engine.search import MAX_NEAREST, Query
from flock3d.engine.table import TILE

WORD = 4  # bytes
INT64 = 2  # words; an address is one of these
ARGUMENT = INT64  # a formula's arguments are an array of these; a 32-bit number takes the low half

# One formula of a program.
CALL = np.dtype(
    [
        ("formula", np.int64),  # the address of its function for a tile
        ("prologue", np.int64),  # the address of the function that computes its uniform values
        ("arguments", np.int64),  # bytes from the start of the program's arguments to its own
    ]
)

# A thread's scratch.
_scratch = Struct()
PROBE = _scratch.field(3 * TILE)  # the vector that the last formula gave to `Batch.probe`, by component
ACTIVE = _scratch.field(TILE)  # 1 for each lane that passed the last formula's guards
SPARE = _scratch.field(INT64)  # the address of room for one component of a table
NEARBY = _scratch.field(INT64)  # the address of the list of nearby leaves
LIST_COUNT = _scratch.field(INT64)
LISTS = _scratch.size  # the address of each neighbour list

# A neighbour list. A formula writes the request and calls a search, which writes the count and the entries.
_list = Struct()
QUERY = Query(*(_list.field(TILE) for _ in Query._fields))  # each field has a word for each lane
TREE = _list.field(INT64)  # the address of the searched table's tree
OWN_TILE = _list.field(INT64)  # the first row of the tile that asks, or NO_TILE
REQUEST_SIZE = _list.pad_to(TILE * INT64)  # requests are compared in whole SIMD vectors
LAST_REQUEST = _list.field(REQUEST_SIZE)  # the request that the entries answer
COUNT = _list.field(TILE)  # of entries; only the first word is used
ENTRIES = _list.size

NO_TILE = -TILE  # the searched table is not the asker's own, so no row is excluded

# An entry of a radius search.
_radius_entry = Struct()
ENTRY_ROW = _radius_entry.field()
ENTRY_LANES = _radius_entry.field()  # a bit for each lane whose neighbour that row is
RADIUS_ENTRY_SIZE = _radius_entry.size
# After room for an entry for every row, a radius search keeps its candidates.

# Entry k of a nearest search holds each lane's k-th nearest row, or -1. The search's workspace follows the entries.
NEAREST_ENTRY_SIZE = TILE
_nearest = Struct(start=ENTRIES + MAX_NEAREST * NEAREST_ENTRY_SIZE)
RANKING = _nearest.field(MAX_NEAREST * TILE * INT64)  # each lane's best sort keys so far
STACK = _nearest.size  # the nodes still to visit


# The list of nearby leaves, which the radius searches of one tile share. First comes what it was made for.
_nearby = Struct()
NEARBY_CENTERS = _nearby.field(3 * TILE)
NEARBY_TREE = _nearby.field(INT64)
NEARBY_LANES = _nearby.field()  # a bit for each lane that searched
NEARBY_GROUPS = _nearby.field()
NEARBY_STATES = _nearby.field()
NEARBY_RADIUS = _nearby.field()
NEARBY_END = _nearby.field()  # the offset after its last leaf
GUESS_COUNT = 32
NEARBY_GUESSES = _nearby.field(GUESS_COUNT)  # the radius to make it for next time, by a hash of the tree and groups
NEARBY_LEAVES = _nearby.pad_to(TILE)

_leaf = Struct()
LEAF_GAPS = _leaf.field(TILE)  # each row's squared distance from the tile's box; infinite if it cannot be found
LEAF_FIRST_ROW = _leaf.field()
LEAF_SIZE = _leaf.size


def nearby_size(capacity: int) -> int:
    return NEARBY_LEAVES + LEAF_SIZE * (capacity // TILE + 1)


def list_size(capacity: int) -> int:
    """Room for either kind of search and its workspace, in a table with this capacity."""
    return ENTRIES + 4 * max(capacity, 2 * TILE * MAX_NEAREST)


def list_index(ordinal: int, is_nearest: bool) -> int:
    """The list for a formula's n-th search of one kind.

    The kinds alternate, so that neither overwrites an answer that the next formula could reuse.
    """
    return 2 * ordinal + is_nearest


def is_nearest_list(index: int) -> bool:
    return index % 2 == 1


# A tree's header, in 64-bit numbers. The first six are addresses.
_header = Struct()
POSITIONS = _header.field()
STATES = _header.field()
RANKS = _header.field()
BY_RANK = _header.field()
BOXES = _header.field()
PERIOD = _header.field()
CAPACITY = _header.field()  # the stride between the components of POSITIONS, in words
BOX_STRIDE = _header.field()  # the stride between the components of BOXES, in words
GROUP_COUNT = _header.field()
GROUPS = _header.size  # a record for each of the table's groups

_group = Struct()
GROUP_START = _group.field()  # its first row
GROUP_STOP = _group.field()
GROUP_NODES = _group.field()  # the index in BOXES of its node 0
GROUP_LEAVES = _group.field()  # how many; a power of two
GROUP_SIZE = _group.size

# The components of BOXES, each of which has a float for each node.
_box = Struct()
BOX_CENTER = _box.field(3)
BOX_EXTENT = _box.field(3)  # half its size
BOX_COMPONENTS = _box.size

# A point that is being sorted: x, y and z, and then the row that it came from.
POINT_ROW = 3
POINT_SIZE = 4
