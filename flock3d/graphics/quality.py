"""How much work goes into a picture, and choosing that from the time that pictures take."""

import statistics
from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Quality:
    samples: int  # a pixel, for anti-aliasing
    fine: bool  # clouds, and the grain of the ground
    bird_shadows: Literal["none", "coarse", "fine"]
    detail: float  # multiplies a bird's size on screen when its level of detail is chosen
    triangles: int  # the most for all the birds; the farthest then lose detail
    resolution: float = 1.0  # of the window's, along each side
    lavish: bool = False  # blades of grass, crowns that stir, bark and stone, and birds' shadows on everything


HIGH = Quality(samples=4, fine=True, bird_shadows="fine", detail=1.5, triangles=12_000_000, lavish=True)
MEDIUM = Quality(samples=0, fine=True, bird_shadows="coarse", detail=1.0, triangles=300_000)
LOW = Quality(samples=0, fine=False, bird_shadows="none", detail=0.7, triangles=120_000)
BY_NAME = {"high": HIGH, "medium": MEDIUM, "low": LOW, "auto": HIGH}

# Fewer pixels come before a bare sky, since clouds that come and go catch the eye.
LADDER = (HIGH, MEDIUM, replace(MEDIUM, resolution=0.75), replace(LOW, resolution=0.75), replace(LOW, resolution=0.5))
COSTS_MORE = (4.5, 1.6, 1.6, 1.6)  # how many times the next rung's time each may take
TOO_SLOW = 0.024  # s to draw a picture
LONGEST_FRAME = 0.032  # s, with the flock and the panel. Where those take long, the picture has to be quicker,
LEAST_ALLOWED = 0.5  # but only down to this share of the usual, since a plainer one would then gain little
SAMPLES = 5
FIRST_WAIT = 12  # verdicts before a level that was too slow is tried again; it doubles each time
FORGIVEN_AFTER = 6  # verdicts in a row that it is fast enough


def name_of(quality: Quality) -> str:
    """That of a rung of the ladder, such as "low at 75%"."""
    name = next(name for name, each in BY_NAME.items() if each == replace(quality, resolution=1.0))
    return name if quality.resolution == 1 else f"{name} at {quality.resolution:.0%}"


class Governor:
    """Steps down the ladder while pictures are slow, and up again when there is time to spare."""

    def __init__(self) -> None:
        self._rung = LADDER.index(MEDIUM)  # a first picture at the top could take seconds on a software renderer
        self._times: list[float] = []
        self._waits = [0] * len(LADDER)  # before each rung may be tried again
        self._failures = [0] * len(LADDER)
        self._passes = 0  # verdicts since the last change of rung

    @property
    def quality(self) -> Quality:
        return LADDER[self._rung]

    def observe(self, seconds: float, besides: float = 0.0) -> None:
        """Note how long a picture took, and the rest of its frame.

        The median of a few ignores a hiccup, but two very slow ones are enough.
        """
        self._times.append(seconds / min(max((LONGEST_FRAME - besides) / TOO_SLOW, LEAST_ALLOWED), 1))
        if len(self._times) < SAMPLES and not (len(self._times) > 1 and min(self._times[-2:]) > 5 * TOO_SLOW):
            return
        usual, rung = max(statistics.median(self._times), min(self._times[-2:])), self._rung
        self._times.clear()
        if usual > TOO_SLOW and rung + 1 < len(LADDER):
            self._waits[rung] = FIRST_WAIT << self._failures[rung]
            self._failures[rung] += 1
            self._rung += 1
        elif rung and usual * COSTS_MORE[rung - 1] < TOO_SLOW:
            self._waits[rung - 1] -= 1
            self._rung -= self._waits[rung - 1] <= 0
        self._passes = self._passes + 1 if self._rung == rung else 0
        if self._passes >= FORGIVEN_AFTER:
            self._failures[rung] = 0
