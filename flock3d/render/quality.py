"""How much work goes into a picture, and choosing that from the time that pictures take."""

import statistics
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Quality:
    samples: int  # a pixel, for anti-aliasing
    fine: bool  # clouds and grass
    bird_shadows: bool
    detail: float  # multiplies a bird's size on screen when its level of detail is chosen
    triangles: int  # the most for all the birds; the farthest then lose detail
    resolution: float = 1.0  # of the window's, along each side


HIGH = Quality(samples=4, fine=True, bird_shadows=True, detail=1.5, triangles=12_000_000)
MEDIUM = Quality(samples=0, fine=True, bird_shadows=True, detail=1.0, triangles=300_000)
LOW = Quality(samples=0, fine=False, bird_shadows=False, detail=0.7, triangles=120_000)
BY_NAME = {"high": HIGH, "medium": MEDIUM, "low": LOW, "auto": HIGH}

LADDER = (HIGH, MEDIUM, LOW, *(replace(LOW, resolution=share) for share in (0.75, 0.5, 0.35)))
TOO_SLOW = 0.026  # s to draw a picture; the rest of a 30th of a second is for the flock and the panel
ROOM_TO_SPARE = 0.012  # s
SAMPLES = 5
FIRST_WAIT = 12  # verdicts before a level that was too slow is tried again; it doubles each time


class Governor:
    """Steps down the ladder while pictures are slow, and up again when there is time to spare."""

    def __init__(self) -> None:
        self._rung = 0
        self._times: list[float] = []
        self._waits = [0] * len(LADDER)  # before each rung may be tried again
        self._failures = [0] * len(LADDER)

    @property
    def quality(self) -> Quality:
        return LADDER[self._rung]

    def observe(self, seconds: float) -> None:
        """Note how long a picture took. The median of a few ignores a hiccup, but two very slow ones are enough."""
        self._times.append(seconds)
        if len(self._times) < SAMPLES and not (len(self._times) > 1 and min(self._times[-2:]) > 5 * TOO_SLOW):
            return
        usual, rung = max(statistics.median(self._times), min(self._times[-2:])), self._rung
        self._times.clear()
        if usual > TOO_SLOW and rung + 1 < len(LADDER):
            self._waits[rung] = FIRST_WAIT << self._failures[rung]
            self._failures[rung] += 1
            self._rung += 1
        elif usual < ROOM_TO_SPARE and rung:
            self._waits[rung - 1] -= 1
            self._rung -= self._waits[rung - 1] <= 0
