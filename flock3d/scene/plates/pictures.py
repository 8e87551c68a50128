"""A plate that is one picture, or a folder of numbered ones."""

import io
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.core.files.images import is_linear, read_image
from flock3d.core.files.reading import check_readable
from flock3d.geometry.vectors import Scalars
from flock3d.scene.plates.plate import Pixels, Plate, check_size, damaged

PICTURE_FORMATS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr", ".tga", ".bmp", ".webp")
MAX_MEGABYTES = 600


class Still(Plate):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._pixels = read_picture(path)
        self.size = _size_of(self._pixels)

    def frame_times(self, shot_fps: float | None) -> None:
        return None

    def read(self, index: int) -> Pixels:
        return self._pixels


class ImageSequence(Plate):
    """The lowest number is the first frame, whatever it is."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.files = _numbered_files(folder)
        self.size = _size_of(read_picture(self.files[0]))

    def frame_times(self, shot_fps: float | None) -> Scalars:
        if shot_fps is None:
            raise Flock3DError(f"the frames of the plate {self.path} need a frame rate; set shot.fps, such as to 24")
        return np.arange(len(self.files) + 1) / shot_fps

    def read(self, index: int) -> Pixels:
        pixels = read_picture(self.files[index])
        if _size_of(pixels) != self.size:
            size, first_size = ("{}x{}".format(*each) for each in (_size_of(pixels), self.size))
            raise Flock3DError(f"{self.files[index]} is {size}, and the plate's first frame is {first_size}")
        return pixels


def read_picture(path: Path) -> Pixels:
    """A picture of floats is taken as linear, and any other as sRGB unless it has a colour profile."""
    import OpenImageIO

    check_readable(path, MAX_MEGABYTES)
    values, spec = read_image(path, check_size, damaged)
    check_size(path, spec.full_width, spec.full_height)
    values = _encode_srgb(values) if is_linear(spec) else values
    stored = OpenImageIO.ImageBuf(np.rint(255 * values).astype(np.uint8))
    stored.set_origin(spec.x, spec.y)
    framed = OpenImageIO.ImageBufAlgo.cut(stored, spec.roi_full)  # an EXR's data may cover less or more than its frame
    framed.orientation = spec.get_int_attribute("Orientation", 1)
    upright = np.asarray(OpenImageIO.ImageBufAlgo.reorient(framed).get_pixels(OpenImageIO.UINT8))
    colors = np.ascontiguousarray(np.broadcast_to(upright, (*upright.shape[:2], 3)))
    profile = spec.getattribute("ICCProfile")
    return colors if profile is None or is_linear(spec) else _from_profile(colors, bytes(profile), path)


def _encode_srgb(linear: NDArray[Any]) -> NDArray[Any]:
    linear = np.nan_to_num(linear).clip(0, 1)
    encoded: NDArray[Any] = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return encoded


def _from_profile(colors: Pixels, icc: bytes, path: Path) -> Pixels:
    from PIL import ImageCms

    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(icc))
        # A round trip through another maker's sRGB profile would move some colours by a level.
        if profile.profile.xcolor_space != "RGB " or "sRGB" in (profile.profile.profile_description or ""):
            return colors
        return np.asarray(ImageCms.profileToProfile(Image.fromarray(colors), profile, ImageCms.createProfile("sRGB")))
    except (OSError, ImageCms.PyCMSError) as error:
        raise damaged(path, f"its colour profile: {error}") from error


def _size_of(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def _numbered_files(folder: Path) -> list[Path]:
    """The pictures in order. Their names must differ in one number alone, which must have no gaps."""
    try:
        files = sorted(each for each in folder.iterdir() if _is_picture(each))
    except OSError as error:
        raise Flock3DError(f"cannot read {folder}: {error.strerror}") from error
    if not files:
        raise Flock3DError(f"the plate {folder} has no frames: they must end in {', '.join(PICTURE_FORMATS)}")
    patterns = {re.sub(r"\d+", "/", each.name.lower()): each for each in files}
    if len(patterns) > 1:
        raise _mixed(folder, *list(patterns.values())[:2])
    numbers = [[int(digits) for digits in re.findall(r"\d+", each.name)] for each in files]
    varying = [column for column in zip(*numbers, strict=True) if len(set(column)) > 1]
    if len(varying) > 1:
        raise _mixed(folder, files[0], files[-1])
    numbered = sorted(zip(varying[0] if varying else [0] * len(files), files, strict=True))
    for (number, file), (next_number, next_file) in pairwise(numbered):
        if next_number == number:
            raise _mixed(folder, file, next_file)
        if next_number > number + 1:
            raise Flock3DError(f"the plate {folder} lacks frame {number + 1}: after {file.name} comes {next_file.name}")
    return [file for _, file in numbered]


def _is_picture(path: Path) -> bool:
    """macOS puts a hidden twin beside each file on a foreign disk."""
    return path.suffix.lower() in PICTURE_FORMATS and not path.name.startswith(".")


def _mixed(folder: Path, one: Path, another: Path) -> Flock3DError:
    return Flock3DError(
        f"the plate {folder} holds more than one sequence, as {one.name} and {another.name} show; "
        "give the frames a folder of their own"
    )
