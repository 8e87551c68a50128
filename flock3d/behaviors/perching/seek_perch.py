"""Seek a perch: in stop mode, fly toward a tree that has room."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import length, normalize, truncate
from flock3d.engine.views import RowView

MAX_PULL = 9.0  # m/s²
SEEK_GAIN = 2.0  # 1/s
FULL_PULL_PERCHES = 8  # a tree with fewer free perches pulls less, or it would draw a whole flock through it
MIN_PULL_SHARE = 0.4


@behavior(
    state=LANDING_TIMERS,
    priority=25,
    color="#0072b2",
    label="find a perch",
    purpose="to find a perch",
    on=lambda context: (
        context.settings.perching.stop_mode and context.settings.perching.attraction and context.perch_sites.count
    ),
    when=lambda bird: (bird.time >= bird.may_land_at) & (bird.context.now.free_perches.count > 0),
)
def seek_perch(bird: Bird) -> Vector:
    """Steers toward a velocity. A plain pull would leave the last birds in orbit round the tree."""
    now = bird.context.now

    def offset_and_pull(site: RowView) -> tuple[Vector, Scalar]:
        vacancy = now.vacancies.at(site.row)
        target = now.free_perches.at(vacancy.first + (bird.trait(3) * vacancy.free).astype(np.int32))
        enough = np.clip(np.minimum(site.perches, now.seekers), 1, FULL_PULL_PERCHES)
        return target.position - bird.position, np.clip(vacancy.free / enough, MIN_PULL_SHARE, 1)

    sites = bird.perch_sites()
    offset, pull = offset_and_pull(sites)
    chosen = sites.where(now.vacancies.at(sites.row).free > 0).argmin(length(offset) / pull)
    offset, pull = offset_and_pull(chosen)
    correction = normalize(offset) * bird.limits.cruise_speed - bird.velocity
    return bird.settings.perching.attraction * truncate(SEEK_GAIN * correction, pull * MAX_PULL)
