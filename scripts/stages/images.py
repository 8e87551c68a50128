"""Encoding what is baked as images. An image is (rows, columns, channels), from 0 to 1, with its bottom row first."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import uniform_filter

from flock3d.graphics.stage.panorama import DISTANCE_RANGE

Array = NDArray[np.floating[Any]]
Images = dict[str, Array]  # by the name of the file, and of the sampler in the shaders

# By a word in an image's name. An error shows most in an outline, and least in a factor on the light.
JPEG_QUALITIES = {"shape": 88, "albedo": 78, "farmland": 62, "growth": 70, "light": 76, "normal": 48, "horizon": 58}


def save_images(images: Images, folder: Path) -> None:
    """As JPEG, which decodes quickly, and at a half or a quarter of its size more quickly still."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in images.items():
        pixels = np.rint(255 * np.squeeze(values).clip(0, 1)).astype(np.uint8)
        (quality,) = (JPEG_QUALITIES[word] for word in name.split("_") if word in JPEG_QUALITIES)
        # The channels are unrelated data, so they must not be mixed into luma and chroma.
        Image.fromarray(pixels).save(folder / f"{name}.jpg", quality=quality, keep_rgb=True, optimize=True)


def encode_distance(metres: Array) -> Array:
    near, far = DISTANCE_RANGE
    encoded: Array = np.log(metres.clip(near, far) / near) / np.log(far / near)
    return encoded


def fill_gaps(values: Array, opacity: Array) -> Array:
    """Extend values into the transparent texels around them, or filtering would blend in a fringe."""
    weights = opacity[..., None].astype(np.float32)
    size = (17, 17, 1)
    modes = ("nearest", "wrap", "nearest")
    mean = (values * weights).sum(axis=(0, 1), dtype=float) / weights.sum(dtype=float)
    faint = 1e-3  # the mean takes over where there is nothing nearby
    nearby = (uniform_filter(values * weights, size, mode=modes) + faint * mean) / (
        uniform_filter(weights, size, mode=modes) + faint
    )
    trust = (8 * weights).clip(0, 1)
    filled: Array = nearby + trust * (values - nearby)
    return filled
