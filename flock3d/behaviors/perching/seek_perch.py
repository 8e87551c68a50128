"""Homing: in stop mode, fly toward a tree that has room."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.perching.stop_mode import TIMES
from flock3d.behaviors.registry import behavior
from flock3d.engine.batch import Row, Search
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import length, normalize, truncate

HOMING_PULL = 9.0  # m/s²
HOMING_GAIN = 2.0  # 1/s
FULL_PULL_FROM = 8  # free perches; a tree with fewer does not draw a whole flock through it
WEAKEST_PULL = 0.4  # of the full one


@behavior(
    state=TIMES,
    priority=25,
    color="#0072b2",
    on=lambda context: (
        context.settings.perching.stop_mode and context.settings.perching.attraction and context.roosts.count
    ),
    when=lambda bird: (bird.time >= bird.may_land_at) & (bird.context.now.free_perches.count > 0),
)
def homing(bird: Bird) -> Vector:
    """It asks for a velocity toward a free perch. A plain pull would leave the last birds in orbit round the tree."""
    now = bird.context.now

    def offset_and_room(roost: Row) -> tuple[Vector, Scalar]:
        vacancy = now.vacancies.at(roost.row)
        own_perch = now.free_perches.at(vacancy.first + (bird.trait(3) * vacancy.free).astype(np.int32))
        enough = np.clip(np.minimum(roost.perches, now.seekers), 1, FULL_PULL_FROM)
        return own_perch.position - bird.position, np.clip(vacancy.free / enough, WEAKEST_PULL, 1)

    roosts = bird.context.roosts.search(Search(bird.position, np.inf))
    offset, room = offset_and_room(roosts)
    chosen = roosts.where(now.vacancies.at(roosts.row).free > 0).argmin(length(offset) / room)
    offset, room = offset_and_room(chosen)
    wanted = normalize(offset) * bird.limits.cruise_speed - bird.velocity
    return bird.settings.perching.attraction * truncate(HOMING_GAIN * wanted, room * HOMING_PULL)
