"""The buffers, materials and textures that a model refers to. Only files in or below its own folder are ever read."""

import io
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists
from flock3d.core.files.reading import check_readable
from flock3d.geometry.models.files import MAX_MEGABYTES
from flock3d.geometry.models.revisions import revision_of

MAX_TRIANGLES = 2_000_000
MAX_TEXTURES = 64
MAX_TEXTURE_SIDE = 8192  # pixels a side
MAX_DRAWN_TEXTURE_SIZE = 2048  # pixels a side; a larger texture is shrunk to this
IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TGA", "TIFF", "GIF", "DDS")  # not EPS, which Pillow would execute
UNREADABLE_IMAGE = "is not a readable PNG, JPEG or other common picture"

Texture = NDArray[np.uint8]  # (H, W, 4) sRGB, top row first


def check_triangle_count(count: float) -> None:
    if count > MAX_TRIANGLES:
        raise Flock3DError(f"it has over {MAX_TRIANGLES:,} triangles, which is the limit; decimate it first")


def check_indices(faces: NDArray[Any], vertex_count: int) -> None:
    if not 0 <= faces.min() <= faces.max() < vertex_count:
        raise Flock3DError("a triangle refers to a vertex that is not there")


class AssetResolver:
    """Loads a model's files, for our glTF reader and as trimesh's resolver.

    trimesh swallows a resolver's exceptions, so problems are also kept in `warnings` and `error`, for the caller.
    """

    def __init__(self, model: Path) -> None:
        self.warnings: list[str] = []
        self.error: Flock3DError | None = None
        self._folder = model.parent.resolve()
        self._revision = revision_of(model)
        self._images: dict[str, Image.Image | None] = {}  # kept alive, since `_textures` is keyed by their ids
        self._textures: dict[tuple[int, int, bool], Texture | None] = {}

    def get(self, name: str) -> bytes:
        for path in self._candidate_paths(name):
            self._revision.depend_on(path)
            if exists(path) and path.resolve().is_relative_to(self._folder):
                return self._read(path, name)
        self.warn(f"{name.strip()[-100:]} is not in the model's folder")
        raise FileNotFoundError(name)

    __getitem__ = get

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def image(self, name: str) -> Image.Image | None:
        if name not in self._images:
            with suppress(FileNotFoundError):
                self._images[name] = self.open_image(self.get(name), name)
        return self._images.get(name)

    def open_image(self, data: bytes, name: str) -> Image.Image | None:
        """Read only the header, so that the size can be checked before the pixels are decoded."""
        try:
            return Image.open(io.BytesIO(data), formats=IMAGE_FORMATS)
        except Image.DecompressionBombError:
            self.error = Flock3DError(f"{name} is over the limit of {MAX_TEXTURE_SIDE} pixels a side")
        except OSError:
            self.warn(f"{name} {UNREADABLE_IMAGE}")
        return None

    def texture(
        self, image: Image.Image | None, mask: Image.Image | None = None, opaque: bool = False
    ) -> Texture | None:
        """Decode an image, with its alpha from `mask`; None if it is unreadable. The same images give one array."""
        if image is None:
            return None
        key = (id(image), id(mask), opaque)
        if key not in self._textures:
            if len(self._textures) >= MAX_TEXTURES:
                raise Flock3DError(f"it has over {MAX_TEXTURES} textures, which is the limit")
            self._textures[key] = self._compose(image, mask, opaque)
        return self._textures[key]

    def _read(self, path: Path, name: str) -> bytes:
        try:
            check_readable(path, MAX_MEGABYTES)
        except Flock3DError as error:
            self.error = error
            raise
        data = path.read_bytes().removeprefix(BOM_UTF8)
        if path.suffix.lower() not in (".bin", ".mtl"):
            self.open_image(data, name)  # to warn of a bad image, which trimesh would skip silently
        return data

    def _compose(self, image: Image.Image, mask: Image.Image | None, opaque: bool) -> Texture | None:
        rgba = self._decode(image)
        alpha = self._decode_mask(mask) if mask else None
        if rgba is None:
            return None
        if alpha:
            rgba.putalpha(alpha.resize(rgba.size))
        elif opaque:
            rgba.putalpha(255)
        return np.asarray(rgba)

    def _decode_mask(self, mask: Image.Image) -> Image.Image | None:
        """Its alpha channel if it has one, and otherwise its brightness."""
        rgba = self._decode(mask)
        if rgba is None:
            return None
        return rgba.getchannel("A") if mask.has_transparency_data else rgba.convert("L")

    def _decode(self, image: Image.Image) -> Image.Image | None:
        if max(image.size) > MAX_TEXTURE_SIDE:
            raise Flock3DError(f"a texture is {image.width}x{image.height}; the limit is {MAX_TEXTURE_SIDE} a side")
        rgba = None
        if image.format in (*IMAGE_FORMATS, "MPO"):  # MPO is a camera's JPEG
            with suppress(OSError, SyntaxError, ValueError):
                rgba = image.convert("RGBA")
        if rgba is None:
            self.warn(f"a texture {UNREADABLE_IMAGE}")
            return None
        size = (min(image.width, MAX_DRAWN_TEXTURE_SIZE), min(image.height, MAX_DRAWN_TEXTURE_SIZE))
        # Resizing RGBA premultiplies it, which would lose the colours under a cut-out and leave a dark fringe.
        return Image.merge("RGBA", [band.resize(size, Image.Resampling.BOX) for band in rgba.split()])

    def _candidate_paths(self, name: str) -> list[Path]:
        """The path as written, then files of the same name in any case: models often hold another machine's paths."""
        spellings = [PureWindowsPath(each.strip().strip('"')) for each in (name, unquote(name))]
        relative = [self._folder.joinpath(*path.parts) for path in spellings if not path.anchor]
        last_word = name.strip().rpartition(" ")[2]  # an OBJ material may put options before the name
        file_names = {last_word.lower(), *(path.name.lower() for path in spellings)}
        nearby = [*sorted(self._folder.glob("*")), *sorted(self._folder.glob("[Tt]extures/*"))]
        return relative + [path for path in nearby if path.name.lower() in file_names]
