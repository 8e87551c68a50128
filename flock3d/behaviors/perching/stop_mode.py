"""The settings, timers and geometry that the perching behaviours share. The step assigns the perches."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO, NONE
from flock3d.core.declarations import Section, setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import UP, length, smoothstep, where

MIN_FLIGHT_SECONDS, MAX_FLIGHT_SECONDS = 4.0, 9.0  # between taking off and landing again
CROUCH_SECONDS = 0.25
APPROACH_SLACK_SECONDS = 8.0  # more than an approach should take, after which it is abandoned
FLARE_DISTANCES = (4.5, 1.5)  # wingspans from the perch, at which the flare begins and is complete

LANDING_TIMERS = {"may_land_at": LONG_AGO, "gives_up_at": 0.0}  # s


class Perching(Section):
    stop_mode: bool = setting(False, "Stop mode: birds land on the branches.", "land")
    radius: float = distance(4.0, "A bird this close to a branch claims a perch on it.", 15, "landing radius")
    attraction: float = weighting(1.0, "How strongly Land draws the flock to the trees. At 0 only passing birds land.")
    min_rest: float = setting(6.0, "The shortest stay on a perch.", unit="s", within=(0, 86_400), slider=(0, 30))
    takeoff_rate: float = setting(
        0.05, "The rate at which a rested bird takes off.", unit="/s", within=(0, 100), slider=(0, 1)
    )


def seat_of(bird: Bird, perch: Scalar) -> Vector:
    """The position of a bird that sits on a perch. A larger species sits higher."""
    return bird.context.perches.at(perch).position + bird.context.perch_offset * UP


def approach_progress(bird: Bird) -> Scalar:
    """Rises from 0 to 1 over the last few wingspans of a landing."""
    wingspans = length(bird.offset_to(seat_of(bird, bird.perch))) / bird.limits.wingspan
    return where(bird.perch == NONE, 0, smoothstep(*FLARE_DISTANCES, wingspans))


def approach_timeout(metres: Scalar, cruise_speed: Scalar, max_speed: Scalar, max_acceleration: Scalar) -> Scalar:
    """The seconds that a bird has to reach a perch at a distance. `kernels/perches.py` repeats this."""
    return APPROACH_SLACK_SECONDS + 2 * (metres / cruise_speed + max_speed / max_acceleration)
