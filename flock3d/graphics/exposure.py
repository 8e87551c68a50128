"""The moments of an exposure: those that are averaged for motion blur, and those that a stack keeps."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SHUTTER_SAMPLES = {"low": 6, "medium": 12, "high": 24, "auto": 24}  # images per frame, by look.quality
STACK_RATE = 75  # moments a second, which is enough to trace a wingbeat
MAX_STACKED_MOMENTS = 3000


def stack_times(end: float, seconds: float) -> list[float]:
    """The moments of the last so many seconds before `end`, or of as many as there are, rising."""
    start = max(end - seconds, 0)
    count = min(round((end - start) * STACK_RATE), MAX_STACKED_MOMENTS)
    times: list[float] = np.linspace(start, end, count, endpoint=False).tolist()
    return times


def shutter_times(times: Iterable[float], seconds_open: float, count: int, earliest: float) -> Iterator[float]:
    """`count` sample times for each frame's time. The shutter is centred on the frame, as in Blender."""
    for time in times:
        for index in range(count):
            yield max(time + seconds_open * ((index + 0.5) / count - 0.5), earliest)


def accumulate(images: Iterable[Image.Image]) -> Image.Image:
    """The mean of the images, taken in linear light (gamma 2) with premultiplied alpha."""
    total: NDArray[np.floating] = np.zeros(4, np.float32)
    count = 0
    for image in images:
        pixels = np.asarray(image.convert("RGBA"), np.float32) / 255
        pixels[..., :3] = pixels[..., :3] ** 2 * pixels[..., 3:]
        total = total + pixels
        count += 1
    color = np.sqrt(total[..., :3] / total[..., 3:].clip(1e-6))
    mean = np.dstack([color, total[..., 3] / count])
    return Image.fromarray(np.rint(255 * mean).astype(np.uint8)).convert(image.mode)
