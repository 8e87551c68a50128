"""The records that the compiled step shares with its kernels. A field of `np.int64` may be an address."""

import numpy as np

from flock3d.engine.layouts.struct import Struct

# The clock, in 64-bit words.
_clock = Struct()
FIRST_STEP = _clock.field()  # of this call
TAKEN = _clock.field()  # steps begun in this call
CONTACTS = _clock.field()  # in this call
STRIKE_COUNT = _clock.field()  # in this call
TURNOVER_STEPS = _clock.field()  # in this call, that had births or deaths
HAS_TURNOVER = _clock.field()  # not 0 if this step has any
BIRD_COUNT = _clock.field()  # of all species
NEXT_ID = _clock.field()
SEED = _clock.field()  # as formulas read it
DIRTY_OUTPUTS = _clock.field()  # how many of the next outputs may have anything but zeros in their unused rows
INDEX = _clock.field()  # the address of the population's `id_index`
SORTED_INDEX = _clock.field()  # the address of a copy, for sorts to write to
REFERENCE = _clock.field()  # the address of the table of a reference trajectory
STEP_NUMBER = _clock.field()
STEP = _clock.field()  # the same, as formulas read it
TIME = _clock.field()  # s, as the bits of a float
NEW = _clock.field()  # the address of the table that is being filled in
HISTORY = _clock.size  # the address of the old table, then of each older one, and then of each output
SPARE_OUTPUTS = 2  # beyond the history's length: one is the old table, and one the new

# An array with a row for each step, in 64-bit words.
_rows = Struct()
FIRST_ROW = _rows.field()  # the address of the row for this call's first step
ROW_STRIDE = _rows.field()  # bytes
CURRENT_ROW = _rows.field()
ROWS_SIZE = _rows.size

VECTOR = (np.float64, 3)

BOX = np.dtype(
    [("low", *VECTOR), ("high", *VECTOR), ("has_walls", np.int64), ("wraps", np.int64), ("is_flat", np.int64)]
)

CAPSULE = np.dtype([("bottom", *VECTOR), ("axis", *VECTOR), ("radius", np.float64), ("top_radius", np.float64)])

# Some capsules, or a mesh.
COLLIDER = np.dtype(
    [
        ("low", *VECTOR),  # m, the corners of its bounding box
        ("high", *VECTOR),
        ("capsules", np.int64),
        ("capsule_count", np.int64),
        ("corners", np.int64),  # of the mesh's BVH
        ("boxes", np.int64),
        ("leaves", np.int64),  # 0 if it has no mesh
        ("leaf_size", np.int64),
        ("origin", *VECTOR),  # m; this and the axes are those of the BVH's space
        ("x_axis", *VECTOR),
        ("y_axis", *VECTOR),
        ("z_axis", *VECTOR),
        ("scale", np.float64),
        ("is_ground", np.int64),
        ("is_room", np.int64),
    ]
)

# A rigid part of an animated mesh, in one step.
MOVING_COLLIDER = np.dtype(
    [
        ("low", *VECTOR),  # m, the corners of a box that holds it before and after
        ("high", *VECTOR),
        ("before", np.int64),  # a COLLIDER; the same as `after` if it has been cut to a new place
        ("after", np.int64),
    ]
)

# A branch or a ledge that has perches. They are consecutive in `by_support`.
SUPPORT = np.dtype([("start", *VECTOR), ("end", *VECTOR), ("first", np.int64), ("perch_count", np.int64)])
OPEN_SUPPORT = np.dtype([("support", np.int64), ("first_free", np.int64), ("free_count", np.int64)])
CLAIM = np.dtype([("row", np.int64), ("priority", np.float64)])

PERCHES = np.dtype(
    [
        ("count", np.int64),
        ("positions", np.int64),  # (3, P) float32
        ("by_support", np.int64),  # (P,) int32, the perches
        ("supports", np.int64),
        ("support_count", np.int64),
        ("approach_height", np.float64),  # m
        # Working memory.
        ("is_claimed", np.int64),  # (P,) int32
        ("free", np.int64),  # (P + 1,) int32, the free perches by support
        ("open_supports", np.int64),
        ("claims", np.int64),  # the best CLAIM on each perch
    ]
)

# A species that is in stop mode.
SEEKERS = np.dtype(
    [
        ("dt", np.float64),  # s
        ("radius", np.float64),  # m
        ("cruise_speed", np.float64),  # m/s
        ("braking_seconds", np.float64),  # from its top speed
    ]
)

# What births and deaths need to know of the table. A column is given by its offset in words.
TURNOVER = np.dtype(
    [
        *((name, np.int64) for name in ("turnover", "id", "rank", "species", "parent", "state", "perch")),
        ("components", np.int64),
        ("capacity", np.int64),
        ("group_count", np.int64),
        ("slot_flags", np.int64),  # (slot_count,) int64, the column that says whether a bird has a child by that slot
        ("slot_count", np.int64),
        ("inheritances", np.int64),
        ("inheritance_count", np.int64),
        ("uninherited", np.int64),  # (uninherited_count,) int64, the components that a child starts with at 0
        ("uninherited_count", np.int64),
        ("max_birds", np.int64),
        ("always_replans", np.int64),  # the steps end after any birth or death
    ]
)
# A component of the state that a call of `spawn` gives: where the parent holds it, and where the child gets it.
INHERITANCE = np.dtype([("slot", np.int64), ("source", np.int64), ("target", np.int64)])
