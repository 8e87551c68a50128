"""The repeating noise that becomes clouds, grass, bark, stone, wood and paper."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context

SIZE = 512


def fractal(random: np.random.Generator, shape: tuple[int, ...], smoothness: float, features: float) -> NDArray[Any]:
    """Noise of unit variance that tiles, with its largest features about `features` to a side."""
    frequencies = np.linalg.norm(np.meshgrid(*(np.fft.fftfreq(side, 1 / side) for side in shape)), axis=0)
    spectrum = (
        np.fft.fftn(random.standard_normal(shape)) * (frequencies > 0) / np.hypot(frequencies, features) ** smoothness
    )
    noise: NDArray[Any] = np.fft.ifftn(spectrum).real
    noise /= noise.std()
    return noise


def noise_texture(gl: Context) -> moderngl.Texture:
    """Red is smooth, green rough and blue grainy. Alpha is red shifted a little, which shades the clouds."""
    random = np.random.default_rng(3)
    red, green, blue = (fractal(random, (SIZE, SIZE), *kind) for kind in ((1.9, 5), (1.2, 10), (0.5, 30)))
    channels = np.dstack([red, green, blue, np.roll(red, (2, 2), (0, 1))])
    texture = gl.texture((SIZE, SIZE), 4, np.ascontiguousarray((128 + 32 * channels).clip(0, 255), np.uint8))
    texture.build_mipmaps()
    return texture
