"""Return to perch: in stop mode, a bird with a perch of its own flies straight to it, as the letters of a text do."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.perching.flushing import is_frightened
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS
from flock3d.behaviors.registry import behavior


@behavior(
    state=LANDING_TIMERS,
    priority=83,
    on=lambda context: context.has_home_perches and context.settings.perching.stop_mode,
    when=lambda bird: ~is_frightened(bird),
    label="",
)
def return_to_perch(bird: Bird) -> None:
    bird.land_at_home()
