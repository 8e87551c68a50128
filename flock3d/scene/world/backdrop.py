"""Reading a user's equirectangular panorama, for `look.backdrop`."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files.images import is_linear, read_image
from flock3d.core.files.paths import user_path
from flock3d.core.files.reading import check_readable
from flock3d.geometry.models.revisions import Revision, revision_of

PANORAMA_FORMATS = (".hdr", ".exr", ".jpg", ".jpeg")
MAX_MEGABYTES = 600
MAX_WIDTH = 8192  # pixels
MIN_WIDTH = 16
ASPECT_TOLERANCE = 0.01


@dataclass(frozen=True, eq=False)
class Panorama:
    pixels: NDArray[np.float32]  # (rows, columns, 3), from the top row down
    is_linear: bool  # radiance in any unit; or else display RGB, from 0 to 1


def load_panorama(name: str) -> Panorama:
    path = user_path(name)
    if path.suffix.lower() not in PANORAMA_FORMATS:
        raise Flock3DError(f"'{name}' is not a backdrop: use a panorama that ends in {', '.join(PANORAMA_FORMATS)}")
    require("draw", "a backdrop", "OpenImageIO")
    check_readable(path, MAX_MEGABYTES)
    return _read(path.absolute(), revision_of(path))


@lru_cache(maxsize=2)
def _read(path: Path, _revision: Revision) -> Panorama:
    pixels, spec = read_image(path, _check_shape, _damaged)
    if np.isnan(pixels).any():
        raise _damaged(path, "some of its pixels are not numbers")
    # A half-float file holds a sun that is too bright for it as infinity, and a wide gamut as negative values.
    pixels = np.nan_to_num(pixels, copy=False, posinf=float(np.finfo(np.float16).max)).clip(0)
    return Panorama(np.broadcast_to(pixels, (spec.height, spec.width, 3)), is_linear(spec))


def _check_shape(path: Path, width: int, height: int) -> None:
    if abs(width - 2 * height) > ASPECT_TOLERANCE * width or width < MIN_WIDTH:
        raise Flock3DError(
            f"{path} is not a panorama: it is {width}x{height}, and a backdrop is equirectangular, "
            "covering 360° by 180°, so it is twice as wide as it is high"
        )
    if width > MAX_WIDTH:
        raise Flock3DError(
            f"{path} is {width}x{height}, and the limit for a backdrop is {MAX_WIDTH}x{MAX_WIDTH // 2}: scale it down"
        )


def _damaged(path: Path, reason: str) -> Flock3DError:
    return Flock3DError(f"cannot read the backdrop {path}: it is damaged, or not a picture ({reason.strip()})")
