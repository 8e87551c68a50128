"""Motion blur: a picture that gathers light while the shutter is open."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from PIL import Image

MOMENTS = {"low": 6, "medium": 12, "high": 24, "auto": 24}  # that are drawn for a frame, by quality


def moments_of(times: Iterable[float], seconds_open: float, count: int, earliest: float) -> Iterator[float]:
    """The shutter is open evenly before and after each time, as it is in Blender."""
    return (
        max(time + seconds_open * ((index + 0.5) / count - 0.5), earliest) for time in times for index in range(count)
    )


def exposed(pictures: Iterable[Image.Image]) -> Image.Image:
    """Their mean. It is light that adds up, so colours are made linear, and count by their alpha."""
    light: Any = 0
    for count, picture in enumerate(pictures, 1):  # noqa: B007
        pixels = np.asarray(picture.convert("RGBA"), np.float32) / 255
        pixels[..., :3] = pixels[..., :3] ** 2 * pixels[..., 3:]
        light = light + pixels
    mean = np.dstack([np.sqrt(light[..., :3] / light[..., 3:].clip(1e-6)), light[..., 3] / count])
    return Image.fromarray(np.rint(255 * mean).astype(np.uint8)).convert(picture.mode)
