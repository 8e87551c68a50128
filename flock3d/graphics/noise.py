"""The tiling noise behind high cloud, ripples, grass, bark, stone, wood and paper."""

from functools import cache

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.opengl.context import Context

TEXTURE_SIZE = 512


def fractal(
    rng: np.random.Generator, shape: tuple[int, ...], smoothness: float, features: float, stretch: ArrayLike = 1.0
) -> NDArray[np.float64]:
    """Tiling noise of unit variance, by spectral synthesis.

    The amplitude falls as frequency ** -smoothness. About `features` of the largest features fit along a side.
    `stretch` lengthens them along x, y and so on.
    """
    by_axis = np.stack(np.meshgrid(*(np.fft.fftfreq(side, 1 / side) for side in shape)), axis=-1)
    frequencies = np.linalg.norm(by_axis * stretch, axis=-1)
    white = np.fft.fftn(rng.standard_normal(shape))
    white[frequencies == 0] = 0
    spectrum = white / np.hypot(frequencies, features) ** smoothness
    noise: NDArray[np.float64] = np.fft.ifftn(spectrum).real
    noise /= noise.std()
    return noise


def noise_texture(gl: Context) -> moderngl.Texture:
    texture = gl.texture((TEXTURE_SIZE, TEXTURE_SIZE), 4, noise_pixels())
    texture.build_mipmaps()
    return texture


@cache
def noise_pixels() -> bytes:
    """Red is smooth, green rough and blue grainy. Alpha is red transposed.

    A page's copy has no alpha, so only HDR code and the passes that a page bakes may read it.
    """
    rng = np.random.default_rng(3)
    shape = (TEXTURE_SIZE, TEXTURE_SIZE)
    red = fractal(rng, shape, smoothness=1.9, features=5)
    green = fractal(rng, shape, smoothness=1.2, features=10)
    blue = fractal(rng, shape, smoothness=0.5, features=30)
    channels = np.dstack([red, green, blue, red.T])
    return (128 + 32 * channels).clip(0, 255).astype(np.uint8).tobytes()
