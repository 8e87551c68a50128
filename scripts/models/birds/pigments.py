"""Colours and noise, for painting. A colour is sRGB from 0 to 255."""

import numpy as np
from PIL import ImageColor

from scripts.models.model import Array

NOISE_PERIOD = 256


def rgb(name: str) -> Array:
    return np.array(ImageColor.getrgb(name), float)


def value_noise(rng: np.random.Generator, coordinates: Array) -> Array:
    """From -1 to 1, with one feature to each unit of the coordinates."""
    noise: Array = np.interp(coordinates % NOISE_PERIOD, np.arange(NOISE_PERIOD), rng.uniform(-1, 1, NOISE_PERIOD))
    return noise
