"""What the behaviours of stop mode share. Perches are assigned by `sim/updaters/perches.py`."""

from typing import Any

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO, NONE, State
from flock3d.core.declarations import Section, setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values.value import Mask, Scalar, Vector
from flock3d.engine.vectors import UP, length, smoothstep, where

FLIES_FOR = (4.0, 9.0)  # s, between taking off and landing again
SPARE_TIME = 8.0  # s more than an approach should take, after which it is given up
REARS_WITHIN = (4.5, 1.5)  # wingspans of its perch: where it begins, and where it is done
TIMES = {"may_land_at": LONG_AGO, "gives_up_at": 0.0}  # s


class Perching(Section):
    stop_mode: bool = setting(False, "Birds land on the branches.")
    radius: float = distance(4.0, "A bird this close to a branch claims a perch on it.", 15, "landing radius")
    attraction: float = weighting(
        1.0, "How strongly stop mode draws the flock to the trees. At 0 only passing birds land."
    )
    min_rest: float = setting(6.0, "The shortest stay on a perch.", unit="s", within=(0, 86_400), slider=(0, 30))
    takeoff_rate: float = setting(
        0.05, "The chance of leaving each second, once rested.", unit="/s", within=(0, 100), slider=(0, 1)
    )


def seat_of(bird: Bird, perch: Scalar) -> Vector:
    """Where its middle is when it sits on a perch. A larger bird sits higher."""
    return bird.context.perches.at(perch).position + bird.context.seat_height * UP


def nearness_to_perch(bird: Bird) -> Scalar:
    """From 0 to 1, over the last of a landing."""
    spans = length(bird.offset_to(seat_of(bird, bird.perch))) / bird.limits.wingspan
    return where(bird.perch == NONE, 0, smoothstep(*REARS_WITHIN, spans))


def approach_time(way: Scalar, limits: Any) -> Scalar:
    """The seconds that a bird allows itself to reach a perch so many metres off."""
    return SPARE_TIME + 2 * (way / limits.cruise_speed + limits.max_speed / limits.max_acceleration)


def take_off_if(bird: Bird, leaves: Mask, otherwise: Scalar = None) -> None:
    """One that stays is as the earlier behaviours of this step left it, or may land at the time `otherwise`."""
    batch, (least, most) = bird.batch, FLIES_FOR
    may_land_at = batch.new("may_land_at") if otherwise is None else otherwise
    batch.write(
        state=where(leaves, State.TAKING_OFF, batch.new("state")),
        perch=where(leaves, NONE, batch.new("perch")),
        may_land_at=where(leaves, bird.time + least + (most - least) * bird.random(), may_land_at),
    )
