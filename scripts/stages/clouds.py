"""Baking a layer of cumulus as six-way light maps. The ray marching is in `clouds.frag`."""

from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from flock3d.engine.opengl.sources import set_uniforms, shader_source
from flock3d.graphics.context import headless_context
from flock3d.graphics.noise import fractal
from flock3d.graphics.stage import panorama
from scripts.stages.images import Images, encode_distance, fill_gaps

NOISE_SIDE = 64
WORLEY_CELLS = (4, 8, 15)  # along a side, by octave
HALF_THICKNESS = 8.0  # the optical depth that is stored as 0.5
SECTORS = 16  # drawn one at a time, since a GPU's driver ends a draw that takes seconds


class Cumulus(NamedTuple):
    """All but the last are uniforms of `clouds.frag`, which describes them."""

    base: float
    depth: float
    cover: float
    tile: float
    extinction: float
    clearing: float
    offset: tuple[float, float]
    turn: float  # degrees to the left, which puts clear sky behind the flock of the bundled scenes


def bake_clouds(cumulus: Cumulus) -> Images:
    shape, positive, negative = _march(cumulus)
    opacity, optical_depth, distance = np.moveaxis(shape, -1, 0)
    # Smooth, because less cover erodes the clouds along its contours.
    thickness = gaussian_filter(optical_depth / (optical_depth + HALF_THICKNESS), 1.5, mode=("nearest", "wrap"))
    distance = fill_gaps(encode_distance(1000 * distance)[..., None], opacity)
    # The march's jitter leaves a grain in the light.
    positive, negative = (
        gaussian_filter(fill_gaps(light, opacity), (0.8, 1.1), mode=("nearest", "wrap"), axes=(0, 1))
        for light in (positive, negative)
    )
    return {
        "cloud_shape": np.dstack([opacity, thickness, distance]),
        "cloud_light_positive": positive,
        "cloud_light_negative": negative,
    }


def _march(cumulus: Cumulus) -> NDArray[np.float32]:
    """The shader's three outputs, (3, ROWS_ABOVE, WIDTH, 3)."""
    gl = headless_context()
    program = gl.program(shader_source("screen/blit.vert"), Path(__file__).with_suffix(".frag").read_text("utf-8"))
    set_uniforms(program, {**cumulus._asdict(), "noise": 1, "rays": 2})
    quad = gl.vertex_array(program, [])
    size = (panorama.WIDTH // SECTORS, panorama.ROWS_ABOVE)
    framebuffer = gl.framebuffer([gl.texture(size, 4, dtype="f4") for _ in range(3)])
    rays = gl.texture(size, 3, dtype="f4")
    gl.texture3d((NOISE_SIDE,) * 3, 4, _noise_volume()).use(1)
    rays.use(2)
    framebuffer.use()

    elevations = panorama.elevation_of_row(np.arange(panorama.ROWS_BELOW, panorama.HEIGHT) + 0.5)
    all_azimuths = (np.arange(panorama.WIDTH) + 0.5) / panorama.TEXELS_PER_RADIAN + np.radians(cumulus.turn)
    sectors = []
    for azimuths in np.split(all_azimuths, SECTORS):
        rays.write(panorama.directions(azimuths, elevations[:, None]).astype(np.float32))
        quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
        outputs = b"".join(framebuffer.read(attachment=index, dtype="f4") for index in range(3))
        sectors.append(np.frombuffer(outputs, np.float32).reshape(3, size[1], size[0], 3))
    return np.concatenate(sectors, axis=2)


def _noise_volume() -> NDArray[np.uint8]:
    """Tiling: inverted Worley noise in red, and fractal noise in the other channels."""
    rng = np.random.default_rng(1)
    shape = (NOISE_SIDE,) * 3
    points = np.indices(shape).reshape(3, -1).T / NOISE_SIDE
    distances = [KDTree(rng.random((cells**3, 3)), boxsize=1).query(points)[0] for cells in WORLEY_CELLS]
    worley = -np.sum(distances, axis=0).reshape(shape)
    channels = [(worley - worley.mean()) / worley.std(), *(fractal(rng, shape, 2.4, 2) for _ in range(3))]
    return np.array(255 * (0.5 + 0.16 * np.stack(channels, axis=-1)).clip(0, 1), np.uint8)
