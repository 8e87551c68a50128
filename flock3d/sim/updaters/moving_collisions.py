"""Collision response for colliders that move: they push a bird out of their way, however fast that is.

Every engine uses the one kernel, `kernels/moving_collisions.py`.
"""

import numpy as np

from flock3d.sim.animation_tables import window_at
from flock3d.sim.plan import StepInputs, StepResult

# The kernel's parameters, and the columns that it may change through them.
WRITTEN_COLUMNS = {
    "positions": "position",
    "clearances": "collider_clearance",
    "statuses": "contact_status",
    "states": "state",
    "claims": "perch",
}


def resolve_moving_collisions(inputs: StepInputs, new: StepResult) -> StepResult:
    from flock3d.engine.backends.llvm.schedule import Schedule  # only a scene with meshes needs LLVM
    from flock3d.engine.backends.llvm.stages import address_of
    from flock3d.sim.native.moving_colliders import moving_colliders, moving_collisions_stage

    table = new.population.table
    rows = table.rows_in_use()
    if not len(rows):
        return new
    window = window_at(inputs.world, inputs.dt, inputs.animation_step)
    parts = moving_colliders(window)[inputs.animation_step - window.first_step]
    columns = {key: np.ascontiguousarray(table.take(name, rows)) for key, name in WRITTEN_COLUMNS.items()}
    stage = moving_collisions_stage(
        inputs.world,
        address_of(parts),
        len(rows),
        old_positions=np.ascontiguousarray(inputs.population.table.take("position", rows)),
        capacity=len(rows),
        start_row=0,
        stop_row=len(rows),
        **columns,
    )
    Schedule([stage]).run()
    (touched,) = np.nonzero(columns["statuses"])
    for key, name in WRITTEN_COLUMNS.items():
        table.put(name, rows[touched], columns[key][..., touched])
    return new
