"""The variant of the plan at a loop's seam: each bird tracks its reference trajectory, and otherwise only avoids."""

import numpy as np

from flock3d.behaviors.behavior import Behavior, define_behavior
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS
from flock3d.behaviors.registry import registered_of
from flock3d.engine.batch import Batch
from flock3d.engine.values import Vector
from flock3d.engine.vectors import dot, length, normalize, reject, truncate, where
from flock3d.engine.views import RowView
from flock3d.sim.plan import Variant

RESPONSE = 5.0  # 1/s, at which the wanted velocity is taken up
CLOSING_RATE = 1.4  # 1/s, over the last of the gap
BRAKING_SHARE = 0.15  # of the budget
LANDING_RANGE = 8.0  # wingspans from its reference, within which a bird lands when that does
FEEDFORWARD_RANGE = 4.0  # wingspans, within which it also copies the reference's acceleration
KEPT_BEHAVIORS = (
    *("walls", "obstacles", "force_field", "mesh_avoidance", "surface_repulsion", "unstick"),
    *("landing", "taking_off"),
)


def _reference_of(bird: Bird) -> RowView:
    now = bird.context.now
    reference: RowView = now.reference.at(now.id_index.at(bird.rank).place)
    return reference


def copy_transitions(batch: Batch) -> None:
    """The kernel that lands a bird on its reference's perch, and takes it off when that leaves."""
    bird = Bird(batch)
    reference = _reference_of(bird)
    is_close = length(bird.offset_to(reference.position)) < LANDING_RANGE * bird.limits.wingspan
    leaves = (bird.perch != NONE) & (bird.perch != reference.perch)
    lands = (bird.state == State.FLYING) & (reference.perch != NONE) & is_close
    batch.write(
        state=where(leaves, State.TAKING_OFF, where(lands, State.LANDING, bird.state)),
        perch=where(leaves, NONE, where(lands, reference.perch, bird.perch)),
        gives_up_at=np.inf,
    )


def track_reference(bird: Bird) -> Vector:
    limits = bird.limits
    reference = _reference_of(bird)
    offset = bird.offset_to(reference.position)
    gap = length(offset)
    closing = np.minimum(CLOSING_RATE * gap, np.sqrt(2 * BRAKING_SHARE * limits.max_acceleration * gap))
    wanted = truncate(reference.velocity + closing * normalize(offset), limits.max_speed)
    response = np.minimum(RESPONSE, 0.7 / bird.dt)
    turn = bird.speed * reject(bird.as_turn(normalize(wanted)), bird.heading)
    feedback = response * (turn + (length(wanted) - dot(bird.velocity, bird.heading)) * bird.heading)
    return feedback + reference.acceleration * (gap < FEEDFORWARD_RANGE * limits.wingspan)


_TRACKING = define_behavior(track_reference, state=LANDING_TIMERS, priority=87, color="#f0e442")


def _seam_behaviors() -> list[Behavior]:
    return [_TRACKING, *(registered_of(Behavior)[name] for name in KEPT_BEHAVIORS)]


SEAM = Variant(_seam_behaviors, first_kernels=(copy_transitions,), assigns_perches=False)
