"""Quality levels, and the controller that picks one from the measured draw times."""

import statistics
from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Quality:
    samples: int  # per pixel, for multisample anti-aliasing
    bird_shadows: Literal["none", "coarse", "fine"]  # on the ground
    lod_bias: float  # multiplies a size on screen when a level of detail is chosen
    triangle_budget: int  # for a species' birds; beyond it the farthest lose detail
    resolution: float = 1.0  # of the window's width and height
    high_effects: bool = False  # HDR and bloom, grass, single leaves, bump mapping, and birds' shadows on everything


HIGH = Quality(samples=4, bird_shadows="fine", lod_bias=2.2, triangle_budget=12_000_000, high_effects=True)
MEDIUM = Quality(samples=0, bird_shadows="coarse", lod_bias=1.0, triangle_budget=300_000)
LOW = Quality(samples=0, bird_shadows="none", lod_bias=0.7, triangle_budget=54_000)
QUALITY_BY_NAME = {"high": HIGH, "medium": MEDIUM, "low": LOW, "auto": HIGH}

# Best first.
QUALITY_LEVELS = (
    HIGH,
    MEDIUM,
    replace(LOW, resolution=0.75),
    replace(LOW, resolution=0.6),
    replace(LOW, resolution=0.48),
)
COST_RATIOS = (4.5, 1.7, 1.3, 1.25)  # each level's expected draw time over that of the next
MAX_FRAME_SECONDS = 0.024
# The whole frame, with the simulation and the panel. When those are slow the draw budget shrinks, but only to
# MIN_BUDGET_FRACTION of itself, because a still lower quality would then gain little.
FRAME_BUDGET_SECONDS = 0.032
MIN_BUDGET_FRACTION = 0.5
SAMPLES_PER_DECISION = 5
SEVERE_OVERRUN = 5  # times the budget
INITIAL_BACKOFF = 12  # decisions before a level that was too slow is tried again; it doubles with each failure
BACKOFF_RESET = 6  # decisions in a row at one level, after which its failures are forgotten


def name_of(quality: Quality) -> str:
    """The name of one of QUALITY_LEVELS, such as "low at 75%"."""
    preset = replace(quality, resolution=1.0)
    name = next(name for name, each in QUALITY_BY_NAME.items() if each == preset)
    return name if quality.resolution == 1 else f"{name} at {quality.resolution:.0%}"


class Governor:
    """Lowers the quality while drawing is too slow, and raises it, with exponential backoff, when there is headroom."""

    def __init__(self, is_software: bool = False) -> None:
        """A software renderer starts lower, with textures that are quicker to load."""
        self._level = QUALITY_LEVELS.index(MEDIUM) + 2 * is_software
        self._samples: list[float] = []
        self._backoffs = [0] * len(QUALITY_LEVELS)
        self._failures = [0] * len(QUALITY_LEVELS)
        self._stable_decisions = 0

    @property
    def quality(self) -> Quality:
        return QUALITY_LEVELS[self._level]

    def observe(self, draw_seconds: float, other_seconds: float = 0.0) -> None:
        """Record how long a frame took to draw, and how long the rest of the frame took.

        The median of several samples ignores a single spike, but two severe overruns in a row decide at once.
        """
        time_left = FRAME_BUDGET_SECONDS - other_seconds
        budget_fraction = min(max(time_left / MAX_FRAME_SECONDS, MIN_BUDGET_FRACTION), 1)
        self._samples.append(draw_seconds / budget_fraction)
        recent = min(self._samples[-2:])
        is_severe = len(self._samples) > 1 and recent > SEVERE_OVERRUN * MAX_FRAME_SECONDS
        if is_severe or len(self._samples) >= SAMPLES_PER_DECISION:
            self._decide(max(statistics.median(self._samples), recent))
            self._samples.clear()

    def _decide(self, seconds: float) -> None:
        level = self._level
        if seconds > MAX_FRAME_SECONDS and level + 1 < len(QUALITY_LEVELS):
            self._backoffs[level] = INITIAL_BACKOFF << self._failures[level]
            self._failures[level] += 1
            self._level += 1
        elif level > 0 and seconds * COST_RATIOS[level - 1] < MAX_FRAME_SECONDS:
            self._backoffs[level - 1] -= 1
            if self._backoffs[level - 1] <= 0:
                self._level -= 1
        self._stable_decisions = self._stable_decisions + 1 if self._level == level else 0
        if self._stable_decisions >= BACKOFF_RESET:
            self._failures[level] = 0
