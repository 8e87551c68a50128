"""What describes a species. Lengths are in wingspans; the bill points along +z."""

from dataclasses import dataclass
from typing import NamedTuple

from scripts.models.model import Points

# Every body has a ring at each of these stations.
BILL_BASE, LORES, EYES, NAPE, NECK, BREAST, MIDDLE, BELLY, VENT, UNDERTAIL, RUMP_END = STATIONS = range(11)
UPPER, LOWER = SIDES = (0, 1)  # of a wing, a tail or a bill


@dataclass(frozen=True)
class Fan:
    """A left wing or the left half of a tail, seen from above, from the body outward. Points are (x, z)."""

    front: Points  # the leading edge
    roots: Points  # of the flight feathers
    tips: Points
    feathers: int  # how many of those
    width: float  # of one feather


@dataclass(frozen=True)
class FeatherColors:
    """The colours of one side of a wing or tail."""

    coverts: str
    quills: str
    tips: str
    bars: float = 0.0  # how strongly the flight feathers are barred, 0 to 1
    hand: str = ""  # of the outermost flight feathers, if they differ
    fringe: str = ""  # of the edge of every feather, if it differs


class Bill(NamedTuple):
    length: float
    hook: float  # how far its tip drops, in depths of its base
    tip_color: str
    base_color: str


class Eye(NamedTuple):
    station: float
    degrees: float  # down from the crown
    radius: float
    iris: str


@dataclass(frozen=True)
class Species:
    body: Points  # (z, y, half width, half height) in flight, at each of STATIONS
    bill: Bill
    eye: Eye
    wing: Fan
    tail: Fan
    wing_colors: tuple[FeatherColors, FeatherColors]  # by side
    tail_colors: tuple[FeatherColors, FeatherColors]
    back: str
    breast: str
    belly: str
    legs: str
    collar: str = ""  # of the neck, if it differs
    streaks: tuple[str, float] = ("black", 0.0)  # their colour, and the fraction of the underparts' feathers with one
    spangles: tuple[str, str] | None = None  # the colour of the contour feathers' tips, above and below
    texture_height: int = 640  # pixels
