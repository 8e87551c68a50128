"""How much work goes into a picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quality:
    samples: int  # a pixel, for anti-aliasing
    fine: bool  # clouds and grass
    bird_shadows: bool
    detail: float  # multiplies a bird's size on screen when its level of detail is chosen
    resolution: float = 1.0  # of the window's, along each side


HIGH = Quality(samples=4, fine=True, bird_shadows=True, detail=1.5)
MEDIUM = Quality(samples=0, fine=True, bird_shadows=True, detail=1.0)
LOW = Quality(samples=0, fine=False, bird_shadows=False, detail=0.7)
BY_NAME = {"high": HIGH, "medium": MEDIUM, "low": LOW, "auto": HIGH}
