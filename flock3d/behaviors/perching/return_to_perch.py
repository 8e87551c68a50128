"""Homecoming: in stop mode, a bird with a perch of its own flies straight to it. The letters of a text have those."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.perching.flushing import is_frightened
from flock3d.behaviors.perching.stop_mode import TIMES, approach_time, seat_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.vectors import length


@behavior(
    state=TIMES,
    priority=83,
    on=lambda context: context.homes.count and context.settings.perching.stop_mode,
    when=lambda bird: ~is_frightened(bird),
    label="",
)
def homecoming(bird: Bird) -> None:
    home = bird.context.homes.at(bird.rank).perch
    bird.batch.write(state=State.LANDING, perch=home)
    bird.set(gives_up_at=bird.time + approach_time(length(seat_of(bird, home) - bird.position), bird.limits))
