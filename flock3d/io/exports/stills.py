"""Saving one picture, as PNG or OpenEXR."""

import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from flock3d.core.errors import Flock3DError

Channels = Mapping[str, NDArray[Any]]  # by name; each (rows, columns) of float16 or float32, from the top row down

# With the gamma and the chromaticities that the PNG standard gives for readers that do not know the first.
SRGB_CHUNKS = {
    b"sRGB": b"\0",
    b"gAMA": struct.pack(">I", 45455),
    b"cHRM": struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000),
}


def save_png(picture: Image.Image, path: Path, scene_text: str | None = None) -> None:
    metadata = PngImagePlugin.PngInfo()
    for name, data in SRGB_CHUNKS.items():
        metadata.add(name, data)
    if scene_text:
        metadata.add_itxt("scene", scene_text, zip=True)
    picture.save(path, "PNG", pnginfo=metadata)


def save_exr(channels: Channels, path: Path, scene_text: str | None = None) -> None:
    """Losslessly, and each channel in its own precision."""
    import OpenImageIO

    pixels = np.stack(list(channels.values()), axis=-1, dtype=np.float32)
    height, width, count = pixels.shape
    spec = OpenImageIO.ImageSpec(width, height, count, OpenImageIO.FLOAT)
    spec.channelnames = tuple(channels)
    precisions = ("half" if each.dtype == np.float16 else "float" for each in channels.values())
    spec.channelformats = tuple(map(OpenImageIO.TypeDesc, precisions))
    spec.attribute("compression", "zip")
    spec.attribute("oiio:ColorSpace", "lin_rec709_scene")
    spec.attribute("DateTime", "")  # or the same render would give other bytes
    if scene_text:
        spec.attribute("scene", scene_text)
    output = OpenImageIO.ImageOutput.create("openexr")
    assert output, "every build of OpenImageIO has this format"
    is_written = output.open(str(path), spec) and output.write_image(pixels)
    if not (output.close() and is_written):
        raise Flock3DError(f"cannot write an EXR in {path.parent}: {output.geterror().strip()}")
